system: opposition
kind: npc
name: Toll-Bridge Cutthroat
description: A wet hat, a borrowed tabard and a price that goes up while you argue. There are always two more under the bridge.
difficulty: +1
attributes: {wits: +2}
hp: 6
armor: 1
speed: 10
tags: [human, outlaw, road]
strengths:
  - Knows every ford and bolt-hole within a day's walk.
weaknesses:
  - Cannot read, and is awed by anything with a wax seal.
situations:
  - when: left to fight alone
    difficulty: +2
    text: Looks for a way to surrender.
weapons:
  - name: Notched hatchet
    skill: +1
    damage: d6 slashing
  - name: Sling
    attribute: quick
    damage: d4 crushing
    range: 20
personality: Brave in threes. Takes a fair bribe and, to everyone's surprise, stays bought.
carrying:
  - 2d6 ((coins))
  - A toll-keeper's badge, the name scratched off
original: true
