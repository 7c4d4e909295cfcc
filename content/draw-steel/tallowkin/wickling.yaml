system: draw-steel
kind: creature
name: Wickling
description: A knee-high candle stub with a thumbprint for a face. It stands a little taller when someone is watching.
level: 2
organization: minion
role: defender
keywords: [construct, tallowkin]
languages: [Caelian]
ev: 4
size: 1S
speed: 5
stamina: 7
stability: 1
free_strike: 2
immunities: [poison 2]
weaknesses: [fire 3]
with_captain: +2 bonus to Stamina
characteristics: {might: 2, agility: 0, reason: -2, intuition: 0, presence: 1}
features:
  - name: Scalding Hug
    action: main action
    signature: true
    keywords: [melee, strike, weapon]
    distance: Melee 1
    target: One creature or object per minion
    effects:
      - roll: +2
        tiers:
          - 2 fire damage
          - 4 fire damage; A<1 slowed (EoT)
          - 5 fire damage; A<2 slowed (EoT)
  - name: Puddle
    text: The square where a wickling dies is difficult terrain for its enemies.
credit: Original to this project.
