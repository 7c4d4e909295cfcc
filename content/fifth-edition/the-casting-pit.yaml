system: fifth-edition
kind: encounter
name: The Casting Pit
description: The bell hangs over the mould that it came from, while its keepers stoke the fire for another.
party: the-night-shift
groups:
  - name: The bell
    members:
      - creature: The Unrung Bell
  - name: Its keepers
    members:
      - creature: Bellows Hound
      - {creature: Slag Imp, count: 2}
credit: Original to this project.
