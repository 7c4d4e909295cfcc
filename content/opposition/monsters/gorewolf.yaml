system: opposition
kind: monster
name: Gorewolf
description: A wolf as tall as a pony, with one forward-curving horn. Its muzzle was white once.
difficulty: -1
attributes: {quick: -2, wits: +1}
threat: 3
hp: 20
armor: 1
defense: 2
speed: 20
tags: [beast, forest, hunter]
strengths:
  - Follows a blood trail for days.
  - Outruns a horse.
weaknesses:
  - Cannot climb.
  - Fresh blood draws it, even into an obvious trap.
situations:
  - when: it smells fresh blood
    extra_threat: 1
    text: This starts once a character is hurt, and ends when every cut is bound.
  - when: cornered
    difficulty: +1
attacks:
  - name: Snap and Away
    damage: d4 stabbing
    text: It bites, then springs back 5 meters.
  - name: Hamstring
    damage: d4 slashing
    text: The target has disadvantage on their next Quick test.
  - name: Drag Off
    damage: d8 stabbing
    text: Hauls the target 10 meters away from their friends.
  - name: Marrow Howl
    burst: 20
    text: Everyone in the burst tests Wits. Those who fail bolt 5 meters, each in a different direction.
  - name: Gore
    damage: 2d8 stabbing
    text: It runs up to its Speed and ends the run horn first.
  - name: Finish the Straggler
    damage: 3d6 slashing
    text: Against a target with a friend beside them, this deals only d6.
personality: Circles, tests and waits. Picks one victim and ignores the rest for as long as it can.
carrying:
  - A horn worth 4d10 ((coins))
  - A thick pelt that never quite washes clean
notes: Scatter the party, then fall on whoever ends up alone. Characters who stand back to back take away its best attack.
original: true
