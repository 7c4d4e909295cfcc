system: fifth-edition
kind: monster
name: Bellows Hound
description: Leather ribs on iron legs. You hear it breathing in long before it breathes out.
size: medium
type: construct
alignment: unaligned
ac: 14 (iron frame)
hit_dice: 6d8+12
speed: {walk: 40}
scores: {str: 16, dex: 12, con: 14, int: 3, wis: 12, cha: 5}
resistances: [fire]
immunities: [poison, psychic]
condition_immunities: [charmed, exhaustion, poisoned]
senses: {darkvision: 60}
passive_perception: 11
cr: 2
actions:
  - name: Tongs
    text: >-
      *Melee:* +5 to hit, reach 5 ft. *Hit:* 10 (2d6 + 3) bludgeoning damage, and the target is grappled
      (escape DC 13).
  - name: Cinder Gust
    recharge: 5
    text: >-
      Sparks fill a 15-foot cone. All in it make a DC 12 Dexterity save, taking 14 (4d6) fire damage on a failure, or
      half on a success.
credit: Original to this project.
