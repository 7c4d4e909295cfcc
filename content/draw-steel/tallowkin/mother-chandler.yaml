system: draw-steel
kind: creature
name: Mother Chandler
description: She made candles for sixty years and mended herself with what was to hand. There may still be a woman in there somewhere.
level: 3
organization: leader
keywords: [construct, tallowkin]
languages: [Caelian]
ev: 20
size: 1M
speed: 5
stamina: 120
stability: 2
free_strike: 5
immunities: [poison 3]
weaknesses: [fire 3]
characteristics: {might: 1, agility: 0, reason: 2, intuition: 2, presence: 3}
features:
  - name: Boiling Ladle
    action: main action
    signature: true
    keywords: [magic, melee, ranged, strike]
    distance: Melee 1 or ranged 5
    target: Two creatures or objects
    effects:
      - roll: +3
        tiers:
          - 8 fire damage; A<1 slowed (save ends)
          - 12 fire damage; A<2 slowed (save ends)
          - 15 fire damage; A<3 slowed (save ends)
      - cost: 2 Malice
        text: She also slides each target 2 squares.
  - name: Patch Up
    action: maneuver
    keywords: [magic, ranged]
    distance: Ranged 5
    target: One ally who is not a minion
    text: A ladleful of fresh wax gives the target 5 temporary Stamina.
  - name: Mind Your Mother
    action: triggered action
    cost: 1 Malice
    distance: Melee 1
    target: One ally
    trigger: An enemy targets her with a strike.
    text: She swaps places with the ally, who takes the strike for her.
  - name: Light the Shop
    villain_action: 1
    keywords: [area]
    distance: 10 burst
    target: Each ally in the area
    text: Every wick flares. Each target shifts up to 3 squares.
  - name: A Fresh Batch
    villain_action: 2
    keywords: [magic, ranged]
    distance: Ranged 10
    target: Special
    text: Four [[wickling|wicklings]] climb out of their molds into empty squares, as a new squad in her group.
  - name: Hold Still, Dear
    villain_action: 3
    keywords: [area, magic]
    distance: 3 burst
    target: Each enemy in the area
    effects:
      - roll: +3
        tiers:
          - 5 fire damage; M<1 restrained (save ends)
          - 9 fire damage; M<2 restrained (save ends)
          - 12 fire damage; M<3 restrained (save ends)
credit: Original to this project.
