system: draw-steel
kind: hero
name: Wren
description: A crier whose voice carries through stone.
level: 1
class: crier
speed: 5
stamina: 24
recoveries: 8
stability: 1
characteristics: {might: 1, agility: 0, reason: 0, intuition: 1, presence: 2}
resource: {name: breath, gain: 2}
features:
  - name: Hue and Cry
    action: main action
    signature: true
    keywords: [magic, ranged, strike]
    distance: Ranged 5
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 4 sonic damage; P<0 weakened (EoT)
          - 6 sonic damage; P<1 weakened (EoT)
          - 9 sonic damage; P<2 weakened (EoT)
  - name: All's Well
    action: maneuver
    cost: 3 breath
    keywords: [magic, ranged]
    distance: Ranged 10
    target: Two allies
    text: Each target can spend a Recovery, even while dying.
