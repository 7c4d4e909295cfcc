system: draw-steel
kind: hero
name: Isaude
description: A lamplighter whose flames do as they are told.
level: 1
class: lamplighter
speed: 5
stamina: 21
recoveries: 8
stability: 0
characteristics: {might: -1, agility: 1, reason: 2, intuition: 2, presence: 0}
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
          - 5 fire damage
          - 8 fire damage
          - 10 fire damage
  - name: Spilled Oil
    action: main action
    signature: true
    keywords: [area, magic, ranged]
    distance: 2 cube within 10
    target: Each enemy in the area
    effects:
      - roll: 2
        tiers:
          - 2 fire damage
          - 5 fire damage
          - 7 fire damage
  - name: Light the Street
    action: main action
    cost: 5 spark
    keywords: [area, magic, ranged]
    distance: 3 cube within 10
    target: Each enemy in the area
    effects:
      - roll: 2
        tiers:
          - 5 fire damage
          - 7 fire damage
          - 11 fire damage; I<2 dazed (EoT)
  - name: Smoke and Glare
    action: triggered action
    distance: Self
    target: Self
    trigger: Isaude takes damage.
    text: Isaude takes half the damage.
