system: opposition
kind: npc
name: Mirewater Hexwife
description: She crosses the fen on stilts, with a lantern full of gnats and a long memory for debts.
difficulty: 0
attributes: {wits: -3, grit: +2}
hp: 9
speed: 10
tags: [human, spellcaster, swamp]
immunities: [poison]
strengths:
  - Mud and shallow water never slow her.
  - Has sipped every poison in the fen, and none now troubles her.
weaknesses:
  - Her spells must be spoken, and they must rhyme.
  - Cannot bring herself to refuse a trade.
situations:
  - when: knocked off her stilts
    difficulty: +2
weapons:
  - name: Eel knife
    attribute: quick
    skill: -1
    damage: d4 slashing
spells:
  - name: Marsh fire
    attribute: wits
    skill: +1
    damage: d8 fire
    range: 20
    text: A pale flame that burns as well under water as above it.
  - name: Lantern of gnats
    attribute: wits
    damage: d4 poison
    range: 10
    burst: 2
    text: Anyone stung has disadvantage on their next test.
  - name: The mud remembers
    attribute: wits
    skill: -1
    range: 15
    text: The ground swallows one target to the knees. They cannot move until they pass a Grit test.
personality: Polite, patient and exact. Would much rather be owed a favor than see you dead.
carrying:
  - d4 jars of fever salve
  - A knotted cord that records who owes her what
  - 3d6 ((coins)), green with age
original: true
