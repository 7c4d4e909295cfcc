system: opposition
kind: monster
name: Khorsine Mauler
description: A bear's bulk, a lion's mane and forearms plated in horn. In the high passes, they leave it a goat every week and call that taxes.
difficulty: -3
attributes: {grit: -4, wits: -1}
threat: 5
hp: 60
armor: 3
speed: 14
tags: [beast, mountain, hunter]
immunities: [cold]
strengths:
  - Sleeps out in blizzards. Cold cannot touch it.
  - Pain only makes it faster.
weaknesses:
  - Always turns on whoever hurt it last.
  - Its small eyes cannot bear glare.
situations:
  - when: at half its HP or less
    extra_threat: 2
    text: It is too angry to spend Threat on Defense.
  - when: dazzled
    difficulty: 0
attacks:
  - name: Backhand
    damage: d8 crushing
    text: Sends the target sprawling 3 meters away.
  - name: Stare Down
    range: 20
    text: The target tests Wits. If they fail, they cannot come closer on their next turn.
  - name: Rend
    damage: 2d8 slashing
    text: Rips away a shield or a pack as well.
  - name: Pounce
    damage: d12 crushing
    range: 10
    text: It lands on the target, who is pinned until it moves or they pass a Grit test.
  - name: Hurl
    damage: 2d8 crushing
    text: Throws one target at another within 10 meters. Both take the damage.
  - name: Maul
    cost: 4
    damage: 4d8 slashing
    text: Both paws, then the jaws.
personality: Proud, and in no hurry. Lets those who drop their food and back away live to bring more.
carrying:
  - A mane worth d6 × 50 ((coins))
  - 2d4 broken spearheads, healed into its hide
notes: The deadliest monster here, and worse when it is losing. A party that takes turns to hurt it can make it waste Threat running between them.
original: true
