system: draw-steel
kind: hero
name: Pell
description: A roof-runner who knows every loose tile in town.
level: 1
class: roof-runner
speed: 7
stamina: 21
recoveries: 8
stability: 0
characteristics: {might: 0, agility: 2, reason: 1, intuition: 1, presence: 0}
resource: {name: nerve, gain: 1d3}
features:
  - name: Slate Shard
    action: main action
    signature: true
    keywords: [ranged, strike, weapon]
    distance: Ranged 10
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 4 damage
          - 7 damage
          - 10 damage
      - cost: 1 nerve
        text: If the target has A<2, they are slowed (save ends).
  - name: Drop from the Eaves
    action: main action
    cost: 3 nerve
    keywords: [melee, strike, weapon]
    distance: Melee 1
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 7 damage; A<0 bleeding (save ends)
          - 11 damage; A<1 bleeding (save ends)
          - 16 damage; A<2 bleeding (save ends)
