system: opposition
kind: monster
name: Feral Thornback
description: A great lizard, bred to be a walking hedge around some lord's flocks. The lord is gone. The collar has grown into its neck.
difficulty: 0
attributes: {grit: -1, wits: +2}
threat: 4
hp: 22
armor: 2
defense: 3
speed: 10
tags: [beast, farmland, ranged]
strengths:
  - Anyone who grabs it or strikes it barehanded takes d4 stabbing.
  - Passes through briars as if they were grass.
weaknesses:
  - Its belly is bare.
  - Still stops dead at a herder's whistle.
situations:
  - when: guarding its nest
    extra_threat: 1
  - when: flipped on its back
    difficulty: +4
    text: It rights itself the next time it spends Threat to move.
attacks:
  - name: Flick a Thorn
    damage: d4 stabbing
    range: 20
  - name: Strew Barbs
    range: 10
    burst: 2
    text: For the rest of the fight, anyone who crosses the burst tests Quick or takes d4 stabbing.
  - name: Pinning Shot
    damage: d8 stabbing
    range: 20
    text: Nails the target's boot to the ground until they pass a Grit test.
  - name: Tail Club
    damage: d10 crushing
    range: 2
    text: Knocks the target back 4 meters, into barbs if it can.
  - name: Thorn Volley
    damage: 2d6 stabbing
    range: 20
    burst: 2
  - name: Bristle and Burst
    damage: 2d8 stabbing
    burst: 3
    text: Every thorn flies at once, in every direction.
personality: Rattles a warning, then holds its ground. It is still guarding something, and never gives chase.
carrying:
  - 3d6 thorns, straight enough for arrows
  - A silver collar worth 5d10 ((coins))
notes: It wins at a distance, behind a belt of barbs. Give the characters walls and carts to dash between.
original: true
