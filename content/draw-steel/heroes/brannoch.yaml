system: draw-steel
kind: hero
name: Brannoch
description: A gatekeeper who brought the bar of his gate along.
level: 1
class: gatekeeper
speed: 5
stamina: 33
recoveries: 10
stability: 2
characteristics: {might: 2, agility: 0, reason: -1, intuition: 1, presence: 2}
resource: {name: resolve, gain: 2}
features:
  - name: Gate Bar
    action: main action
    signature: true
    keywords: [melee, strike, weapon]
    distance: Melee 1
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 7 damage; taunted (EoT)
          - 10 damage; taunted (EoT)
          - 13 damage; taunted (EoT)
  - name: Closing Time
    action: main action
    cost: 3 resolve
    keywords: [area, melee, weapon]
    distance: 1 burst
    target: Each enemy in the area
    effects:
      - roll: 2
        tiers:
          - 5 damage; M<0 prone
          - 8 damage; M<1 prone
          - 11 damage; M<2 prone
  - name: Barred for the Night
    action: main action
    cost: 5 resolve
    keywords: [melee, strike, weapon]
    distance: Melee 1
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 11 damage
          - 15 damage
          - 20 damage
  - name: Brace
    action: triggered action
    distance: Self
    target: Self
    trigger: Brannoch takes damage.
    text: Brannoch takes half the damage.
