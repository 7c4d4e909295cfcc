system: draw-steel
kind: creature
name: Old Vigil
description: A candle as thick as a bell tower, lit for a king whose name is lost. It has kept watch for nine hundred years and will not be put out now.
image: old-vigil.svg
image_alt: A dripping candle with one open eye, its flame ringed by rays.
level: 3
organization: solo
keywords: [construct, tallowkin]
languages: [Caelian]
ev: 60
size: 3
speed: 5
stamina: 300
stability: 4
free_strike: 6
immunities: [fire 5, poison all]
weaknesses: [cold 3]
characteristics: {might: 3, agility: -1, reason: 0, intuition: 2, presence: 3}
features:
  - name: Candelabrum
    action: main action
    signature: true
    keywords: [melee, strike, weapon]
    distance: Melee 3
    target: Two creatures or objects
    effects:
      - roll: +3
        tiers:
          - 9 damage; push 1
          - 13 damage; push 2; M<2 prone
          - 16 damage; push 3; M<3 prone
  - name: Waxfall
    action: main action
    cost: 3 Malice
    keywords: [area, magic]
    distance: 8 × 2 line within 1
    target: Each enemy in the area
    effects:
      - roll: +3
        tiers:
          - 6 fire damage; A<1 slowed (save ends)
          - 10 fire damage; A<2 slowed (save ends)
          - 13 fire damage; A<3 restrained (save ends)
      - text: The area becomes difficult terrain for its enemies.
  - name: Moth to the Flame
    action: maneuver
    keywords: [magic, ranged]
    distance: Ranged 10
    target: One creature
    effects:
      - roll: +3
        tiers: [Pull 2, Pull 4, Pull 6]
  - name: Spatter
    action: triggered action
    cost: 1 Malice
    distance: Melee 2
    target: The attacker
    trigger: A creature within 2 squares damages it with a strike.
    text: The target takes 4 fire damage.
  - name: Slough
    text: As its turn ends, it can shed a layer of wax, losing 10 Stamina to end one effect on it that a save could end.
  - name: Burning Low
    text: While it is winded, its flame is at head height. An enemy who ends a turn adjacent to it takes 3 fire damage.
  - name: Vespers
    villain_action: 1
    keywords: [area, magic]
    distance: 5 burst
    target: Each enemy in the area
    effects:
      - text: It opens its eye. Each target makes a Presence test.
        tiers:
          - 10 psychic damage; frightened (save ends)
          - 6 psychic damage; frightened (EoT)
          - No effect
  - name: Midnight
    villain_action: 2
    distance: Self
    target: Self
    text: It melts, shifts up to 10 squares as a scalding tide, and rises again. Each enemy that it passes next to takes 6 fire damage.
  - name: False Dawn
    villain_action: 3
    keywords: [area, magic]
    distance: 5 burst
    target: Each enemy in the area
    effects:
      - roll: +3
        tiers:
          - 6 holy damage; I<1 dazed (EoT)
          - 10 holy damage; I<2 dazed (EoT)
          - 13 holy damage; I<3 dazed (EoT)
notes: >-
  A standard fight by itself for five or six heroes of level 3. It is the one tallowkin that shrugs off fire,
  so let the heroes find a hint: the chapel's keepers bricked up every window against the winter.
credit: Original to this project.
