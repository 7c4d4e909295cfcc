system: fifth-edition
kind: monster
name: The Unrung Bell
description: Nine tons of bronze with one hairline crack. It hangs from nothing, and has been holding its note for a century.
size: huge
type: construct
alignment: lawful neutral
ac: 17 (bronze)
hit_dice: 10d12+40
speed: {walk: 0, fly: 20}
hover: true
scores: {str: 20, dex: 6, con: 18, int: 12, wis: 14, cha: 17}
saves: {con: +7, wis: +5}
vulnerabilities: [thunder]
resistances: [fire, piercing and slashing from nonmagical attacks]
immunities: [poison]
condition_immunities: [deafened, exhaustion, poisoned, prone]
senses: {blindsight: 60}
passive_perception: 12
languages: Common, in a hum
cr: 7
legendary_resistances: 2
traits:
  - name: True Casting
    text: Twice a day, it turns a save that it has failed into a success, and its crack grows by an inch.
actions:
  - name: Two Swings
    text: It makes two attacks with its rim.
  - name: Rim
    text: "*Melee:* +8 to hit, reach 10 ft. *Hit:* 16 (2d10 + 5) bludgeoning damage."
  - name: The Note
    recharge: 6
    text: >-
      Everyone within 30 feet makes a DC 15 Constitution save. On a failure, a creature takes 27 (6d8) thunder damage
      and is deafened for a minute. On a success, it takes half.
legendary_actions:
  - name: Drift
    text: It floats 10 feet.
  - name: Clapper
    cost: 2
    text: "*Melee:* +8 to hit, reach 5 ft. *Hit:* 12 (2d6 + 5) bludgeoning damage, and the target falls prone."
lair_actions:
  - name: Shiver
    text: The belfry floor hums. Everyone on it makes a DC 12 Dexterity save or falls prone.
credit: Original to this project.
