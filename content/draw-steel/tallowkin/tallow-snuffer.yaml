system: draw-steel
kind: creature
name: Tallow Snuffer
description: Thin as a taper, in a cowl of its own drippings. It carries a brass cone on a pole and puts out lamps, voices and nerve.
level: 2
organization: horde
role: hexer
keywords: [construct, tallowkin]
languages: [Caelian]
ev: 4
size: 1M
speed: 5
stamina: 15
stability: 0
free_strike: 2
immunities: [poison 2]
weaknesses: [fire 3]
characteristics: {might: -1, agility: 1, reason: 0, intuition: 2, presence: 1}
features:
  - name: Snuff
    action: main action
    signature: true
    keywords: [magic, ranged, strike]
    distance: Ranged 10
    target: One creature
    effects:
      - roll: +2
        tiers:
          - 4 cold damage; P<0 weakened (save ends)
          - 6 cold damage; P<1 weakened (save ends)
          - 7 cold damage; P<2 weakened (save ends)
  - name: Greasy Smoke
    action: main action
    cost: 3 Malice
    keywords: [area, magic, ranged]
    distance: 3 cube within 10
    target: Each enemy in the area
    effects:
      - roll: +2
        tiers:
          - 2 poison damage
          - 4 poison damage; M<1 dazed (EoT)
          - 5 poison damage; M<2 dazed (EoT)
credit: Original to this project.
