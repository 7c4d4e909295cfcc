system: fifth-edition
kind: hero
name: Dagna Holt
description: A sergeant who was a smith, and still hits things until they are the right shape.
class: Fighter
level: 6
ac: 18 (chain mail, shield)
hp: 58
hit_die: d10
scores: {str: 18, dex: 12, con: 16, int: 10, wis: 12, cha: 8}
saves: {str: 7, con: 6}
skills: {athletics: 7, perception: 4}
actions:
  - name: Multiattack
    text: Dagna makes two Warhammer attacks.
  - name: Warhammer
    text: "*Melee:* +7 to hit, reach 5 ft. *Hit:* 8 (1d8 + 4) bludgeoning damage."
  - name: Javelin
    text: "*Ranged:* +7 to hit, range 30/120 ft. *Hit:* 7 (1d6 + 4) piercing damage."
  - name: Action Surge
    rest: a short or long rest
    text: Dagna makes four Warhammer attacks.
bonus_actions:
  - name: Second Wind
    rest: a short or long rest
    text: Dagna regains 1d10 + 6 hit points.
credit: Original to this project.
