system: draw-steel
kind: hero
name: Korva
description: A bell-ringer with the shoulders for it, and her mother's greatsword.
level: 1
class: bell-ringer
speed: 6
stamina: 30
recoveries: 10
stability: 1
characteristics: {might: 2, agility: 2, reason: -1, intuition: 0, presence: 1}
resource: {name: clamor, gain: 1d3}
features:
  - name: Greatsword
    action: main action
    signature: true
    keywords: [melee, strike, weapon]
    distance: Melee 1
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 7 damage
          - 11 damage
          - 14 damage
  - name: Full Circle
    action: main action
    cost: 3 clamor
    keywords: [area, melee, weapon]
    distance: 1 burst
    target: Each enemy in the area
    effects:
      - roll: 2
        tiers:
          - 5 damage
          - 8 damage
          - 11 damage
  - name: Last Stroke of Twelve
    action: main action
    cost: 5 clamor
    keywords: [melee, strike, weapon]
    distance: Melee 1
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 11 damage
          - 15 damage
          - 20 damage
  - name: Ride the Blow
    action: triggered action
    distance: Self
    target: Self
    trigger: Korva takes damage.
    text: Korva takes half the damage.
