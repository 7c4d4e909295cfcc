system: opposition
kind: monster
name: Shoveltusk
description: A boar the size of a hay wagon, whose lower tusks have fused into a spade. It can plow a field in an hour, farmhouse included.
difficulty: 0
attributes: {grit: -3, quick: +1, wits: +3}
threat: 3
hp: 32
armor: 2
defense: 4
speed: 12
tags: [beast, farmland, charger]
strengths:
  - Digs through earth and timber at a trot.
  - Turns blades aside with its tusks.
weaknesses:
  - Cannot turn once it starts a charge.
  - Drops everything for a truffle.
situations:
  - when: on open ground
    extra_threat: 1
  - when: stuck by the tusks
    difficulty: +4
    text: A charge that ends at a wall or a stout tree leaves it stuck until the end of the round.
attacks:
  - name: Shoulder Barge
    damage: d6 crushing
    text: Shoves the target 3 meters.
  - name: Faceful of Dirt
    range: 8
    burst: 1
    text: Everyone in the burst tests Quick. Those who fail have disadvantage on their next test.
  - name: Scoop and Toss
    damage: d10 crushing
    text: Flings the target over its back, to land 5 meters behind it.
  - name: Trench
    damage: d6 crushing
    text: Tears a waist-deep ditch 6 meters long. Everyone along it tumbles in.
  - name: Plow Through
    damage: 2d8 crushing
    text: Charges its full Speed in a straight line and hits everyone in the way.
  - name: Bury
    damage: 2d6 crushing
    text: Heaps earth on the target, who cannot move until someone passes a Grit test to dig them out.
personality: Short of sight and shorter of temper. Charges the loudest thing it can find.
carrying:
  - A tusk that would make a fine plowshare
  - d6 truffles, tucked in its cheek
notes: Show where it is aiming before it charges. The fight is won by whoever thinks to stand in front of an oak.
original: true
