system: fifth-edition
kind: hero
name: Ilse Marrow
description: The chaplain who blessed the bell, and has come to take it back.
class: Cleric
level: 6
ac: 17 (scale mail, shield)
hp: 45
hit_die: d8
scores: {str: 14, dex: 12, con: 14, int: 10, wis: 18, cha: 10}
saves: {wis: 7, cha: 3}
skills: {medicine: 7, religion: 3}
actions:
  - name: Mace
    text: "*Melee:* +5 to hit, reach 5 ft. *Hit:* 5 (1d6 + 2) bludgeoning damage."
  - name: Sacred Flame
    text: One creature within 60 feet must succeed on a DC 15 Dexterity saving throw or take 9 (2d8) radiant damage.
  - name: Guiding Bolt
    per_day: 5
    text: "*Ranged:* +7 to hit, range 120 ft. *Hit:* 17 (5d6) radiant damage."
  - name: Cure Wounds
    per_day: 2
    text: A creature that Ilse touches regains 2d8 + 4 hit points.
bonus_actions:
  - name: Spiritual Weapon
    text: "*Melee:* +7 to hit, range 60 ft. *Hit:* 8 (1d8 + 4) force damage."
  - name: Healing Word
    per_day: 2
    text: One creature within 60 feet regains 2d4 + 4 hit points.
credit: Original to this project.
