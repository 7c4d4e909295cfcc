# yaml-language-server: $schema=../../.foefolio/entry.schema.json
# A fifth edition hero, with final numbers. On a phone, this page is the player's sheet.
system: fifth-edition
kind: hero
name: Wenna
class: Fighter
level: 1
ac: 16
hp: 12
hit_die: d10
scores: {str: 16, dex: 12, con: 14, int: 10, wis: 12, cha: 8}
actions:
  - name: Longsword
    text: "*Melee:* +5 to hit, reach 5 ft. *Hit:* 7 (1d8 + 3) slashing damage."
