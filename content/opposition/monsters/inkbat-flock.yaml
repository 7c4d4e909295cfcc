system: opposition
kind: monster
name: Inkbat Flock
description: The cave roof drips black, lets go, and comes at you on three hundred wings.
difficulty: 0
attributes: {quick: -3, grit: +3}
threat: 5
hp: 14
armor: 0
defense: 2
speed: 18
tags: [beast, cave, swarm, flying]
vulnerabilities: [fire, thunder]
strengths:
  - Flies, and pours through any gap wider than a fist.
  - Hunts by ear and needs no light.
weaknesses:
  - A ringing bell or a beaten pan throws it into chaos.
  - Will not follow prey into daylight.
situations:
  - when: in total darkness
    extra_threat: 2
  - when: in a great din
    difficulty: +3
attacks:
  - name: Needle Teeth
    cost: 1
    damage: d4 stabbing
  - name: Blot the Light
    cost: 1
    range: 10
    text: A spatter of ink puts out one torch or lantern.
  - name: Ink in the Eyes
    cost: 1
    range: 5
    text: The target has disadvantage on their next test.
  - name: Snatch
    cost: 1
    text: Carries one small, shiny thing up to the roost.
  - name: Black Rain
    cost: 2
    damage: d4 acid
    burst: 3
    text: Stains skin for a month and ruins any open map.
  - name: Engulf
    cost: 3
    damage: 2d6 slashing
    text: The target vanishes in wings and drops what they hold.
personality: Hates light and loves glitter. Scatters when half its HP is gone, and is back the next night.
carrying:
  - 2d4 bottles' worth of fine ink
  - 3d10 ((coins)) and a spoon, up in the roost
notes: Count the party's lights before the fight starts. The flock goes for those first.
original: true
