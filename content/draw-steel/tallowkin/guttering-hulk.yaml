system: draw-steel
kind: creature
name: Guttering Hulk
description: A century of candle ends, pressed around an iron gate. Forty wicks burn along its shoulders.
level: 2
organization: platoon
role: brute
keywords: [construct, tallowkin]
languages: [Caelian]
ev: 8
size: 2
speed: 4
stamina: 50
stability: 2
free_strike: 5
immunities: [poison 2]
weaknesses: [fire 3]
characteristics: {might: 2, agility: -1, reason: -2, intuition: 0, presence: 0}
features:
  - name: Molten Fist
    action: main action
    signature: true
    keywords: [melee, strike, weapon]
    distance: Melee 2
    target: One creature or object
    effects:
      - roll: +2
        tiers:
          - 7 damage
          - 10 damage; M<1 grabbed
          - 12 damage; M<2 grabbed
  - name: Dip
    action: maneuver
    cost: 2 Malice
    keywords: [melee]
    distance: Melee 2
    target: One creature that the hulk has grabbed
    text: The hulk dunks the target in its own chest, then lets go. The target takes 3 fire damage and is slowed (save ends).
  - name: Running Hot
    text: While winded, the hulk has +2 speed and an edge on strikes.
credit: Original to this project.
