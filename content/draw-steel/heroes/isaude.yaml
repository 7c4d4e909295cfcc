system: draw-steel
kind: hero
name: Isaude
description: A lamplighter whose flames do as they are told.
level: 1
class: lamplighter
speed: 5
stamina: 18
recoveries: 8
stability: 0
characteristics: {might: -1, agility: 1, reason: 2, intuition: 1, presence: 0}
resource: {name: spark, gain: 2}
features:
  - name: Long Taper
    action: main action
    signature: true
    keywords: [magic, ranged, strike]
    distance: Ranged 10
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 4 fire damage
          - 7 fire damage
          - 9 fire damage
  - name: Light the Street
    action: main action
    cost: 3 spark
    keywords: [area, magic, ranged]
    distance: 3 cube within 10
    target: Each enemy in the area
    effects:
      - roll: 2
        tiers:
          - 3 fire damage
          - 5 fire damage
          - 7 fire damage; I<2 dazed (EoT)
