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
characteristics: {might: 1, agility: 0, reason: -1, intuition: 2, presence: 2}
resource: {name: breath, gain: 2}
features:
  - name: Hue and Cry
    action: main action
    signature: true
    keywords: [magic, ranged, strike]
    distance: Ranged 10
    target: One creature
    effects:
      - roll: 2
        tiers:
          - 5 sonic damage; P<0 weakened (EoT)
          - 7 sonic damage; P<1 weakened (EoT)
          - 10 sonic damage; P<2 weakened (EoT)
  - name: Oyez
    action: main action
    cost: 3 breath
    keywords: [area, magic]
    distance: 2 burst
    target: Each enemy in the area
    effects:
      - roll: 2
        tiers:
          - 3 sonic damage
          - 5 sonic damage
          - 7 sonic damage
  - name: Take Heart
    action: maneuver
    keywords: [magic, ranged]
    distance: Ranged 10
    target: Self or one ally
    text: The target can spend a Recovery.
  - name: All's Well
    action: main action
    cost: 5 breath
    keywords: [area, magic]
    distance: 4 burst
    target: Each ally in the area
    text: Each target can spend a Recovery.
