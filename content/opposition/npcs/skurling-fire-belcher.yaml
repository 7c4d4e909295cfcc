system: opposition
kind: npc
name: Skurling Fire-Belcher
description: A knot of living vine with embers for seeds, found where fire has leaked out of the Lower World.
image: skurling-fire-belcher.svg
image_alt: A flame rising from a seed-pod, between two curling vines.
difficulty: 0
attributes: {quick: -2, grit: +2}
hp: 10
armor: 1
speed: 15
tags: [plant, fire]
immunities: [fire]
strengths:
  - Fire cannot hurt it.
weaknesses:
  - A soaking leaves it sluggish.
situations:
  - when: doused with water
    difficulty: +2
weapons:
  - name: Fiery seed-pod
    attribute: quick
    skill: +1
    damage: d8 fire
    burst: 1
    range: 15
  - name: Sharpened root
    skill: +1
    damage: d6 stabbing
personality: Never stops jabbering. Stares helplessly at great blazes and collects anything that burns sweetly.
carrying:
  - d6 fire-seeds
  - Charred stinkroot
