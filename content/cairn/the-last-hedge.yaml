system: cairn
kind: encounter
name: The Last Hedge
description: The only gap in the hedge is guarded, and the ditch beside it is full of small bright eyes.
party: the-gleaners
groups:
  - name: At the gap
    members:
      - creature: Bramble Knight
  - name: In the ditch
    text: They come out when someone falls.
    members:
      - {creature: Peat Stoat, count: 3}
credit: Original to this project.
