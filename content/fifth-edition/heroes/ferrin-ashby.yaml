system: fifth-edition
kind: hero
name: Ferrin Ashby
description: Joined the watch because he already knew every roof.
class: Rogue
level: 6
ac: 16 (studded leather)
hp: 39
hit_die: d8
scores: {str: 8, dex: 18, con: 12, int: 13, wis: 12, cha: 14}
saves: {dex: 7, int: 4}
skills: {stealth: 10, acrobatics: 7, perception: 4}
actions:
  - name: Rapier
    text: "*Melee:* +7 to hit, reach 5 ft. *Hit:* 8 (1d8 + 4) piercing damage."
  - name: Sneak Attack
    text: "*Melee:* +7 to hit, reach 5 ft., a target that is off its guard. *Hit:* 19 (1d8 + 3d6 + 4) piercing damage."
  - name: Shortbow
    text: "*Ranged:* +7 to hit, range 80/320 ft. *Hit:* 7 (1d6 + 4) piercing damage."
bonus_actions:
  - name: Off-hand Dagger
    text: "*Melee:* +7 to hit, reach 5 ft. *Hit:* 2 (1d4) piercing damage."
reactions:
  - name: Uncanny Dodge
    text: Ferrin halves the damage of one attack that he sees coming.
credit: Original to this project.
