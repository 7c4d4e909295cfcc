system: opposition
kind: npc
name: Barrow Warden
description: Green bronze armor with a soldier's bones still in it. Nobody came to say that the watch was over.
difficulty: -1
attributes: {grit: -3, quick: +2}
hp: 18
armor: 3
speed: 6
tags: [undead, guardian, ruins]
immunities: [poison, cold]
vulnerabilities: [crushing]
strengths:
  - Does not sleep, breathe or need light.
weaknesses:
  - Its bones are as brittle as old reeds.
  - Obeys any order given in the name of its dead queen.
situations:
  - when: in direct sunlight
    difficulty: +1
weapons:
  - name: Bronze halberd
    attribute: grit
    damage: d10 slashing
    range: 2
  - name: Shield rim
    attribute: grit
    skill: -1
    damage: d4 crushing
    text: Drives the target back 2 meters.
abilities:
  - name: Hear the living
    attribute: wits
    skill: +2
    range: 20
    text: Finds a hidden character by their heartbeat.
personality: Asks for the password three times before it strikes. Never follows anyone past the last boundary stone.
carrying:
  - 2 ancient ((coins)), one behind each eye
  - The key to a door that has rotted away
original: true
