system: draw-steel
kind: malice
name: Tallowkin Malice
description: As a tallowkin's turn starts, the Director may buy one of these.
features:
  - name: Run Like Wax
    cost: 3 Malice
    text: Each tallowkin acting this turn softens and shifts up to 3 squares.
  - name: Flare
    cost: 5 Malice
    text: Every wick leaps. Each enemy adjacent to at least one tallowkin takes 4 fire damage.
  - name: The Floor Sets
    cost: 7 Malice
    effects:
      - text: The wax underfoot hardens all at once. Each enemy on the ground makes an Agility test.
        tiers:
          - Restrained (EoT)
          - Slowed (EoT)
          - No effect
credit: Original to this project.
