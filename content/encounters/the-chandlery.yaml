system: draw-steel
kind: encounter
name: The Chandlery
description: >-
  The shop has been shut for years, yet every window glows. Inside, candles hang from the rafters in pairs and
  two vats mutter over their coals. Someone at the back calls out that she will be with you in a moment.
party: {heroes: 5, level: 2, victories: 2}
groups:
  - name: The counter
    text: They block the way to the workroom, with the snuffer well behind.
    members:
      - {creature: wickling, count: 4, captain: tallow-snuffer}
  - name: The shelves
    text: They pass for stock until the heroes are inside, then drop down by the door.
    members:
      - {creature: wickling, count: 4, captain: tallow-snuffer}
  - name: The porter
    text: It grabs a hero and carries them toward a vat.
    members:
      - {creature: guttering-hulk}
  - name: The proprietor
    text: She stays between the vats, with an ally at her elbow.
    members:
      - {creature: mother-chandler}
terrain:
  - {terrain: rendering-vat, count: 2}
notes: |
  Slow the heroes, bunch them up, then tip a vat over them. The vats cut both ways: tallowkin melt, and a
  hero can reach the lever too.

  Each snuffer is propping up its squad's Stamina. If one dies after its wicklings have taken a beating, some
  of them may fall with it.

  Mother Chandler bargains once she is winded. She will trade her ledger of customers for her shop.
credit: Original to this project.
