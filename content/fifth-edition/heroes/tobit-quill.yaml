system: fifth-edition
kind: hero
name: Tobit Quill
description: The watch's clerk. The spells were in the margins of the old ledgers.
class: Wizard
level: 6
ac: 15 (mage armor)
hp: 38
hit_die: d6
scores: {str: 8, dex: 14, con: 14, int: 18, wis: 12, cha: 10}
saves: {int: 7, wis: 4}
skills: {arcana: 7, investigation: 7}
actions:
  - name: Ray of Frost
    text: "*Ranged:* +7 to hit, range 60 ft. *Hit:* 9 (2d8) cold damage."
  - name: Lightning Bolt
    per_day: 3
    text: >-
      Dexterity Saving Throw: DC 15, each creature in a 100-foot line. Failure: 28 (8d6) lightning damage. Success: Half
      damage.
  - name: Shatter
    per_day: 3
    text: >-
      Constitution Saving Throw: DC 15, each creature in a 10-foot sphere. Failure: 13 (3d8) thunder damage. Success: Half
      damage.
credit: Original to this project.
