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
characteristics: {might: 0, agility: 2, reason: 2, intuition: 1, presence: -1}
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
          - 6 damage
          - 9 damage
          - 12 damage
      - cost: 1 nerve
        text: If the target has A<2, they are slowed (save ends).
  - name: A Tile in Each Hand
    action: main action
    cost: 3 nerve
    keywords: [ranged, strike, weapon]
    distance: Ranged 5
    target: Two creatures
    effects:
      - roll: 2
        tiers:
          - 5 damage
          - 7 damage
          - 11 damage
  - name: Drop from the Eaves
    action: main action
    cost: 5 nerve
    keywords: [melee, strike, weapon]
    distance: Melee 1
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 11 damage; A<0 bleeding (save ends)
          - 15 damage; A<1 bleeding (save ends)
          - 20 damage; A<2 bleeding (save ends)
  - name: Roll with It
    action: triggered action
    distance: Self
    target: Self
    trigger: A creature damages Pell.
    text: Pell takes half the damage.
