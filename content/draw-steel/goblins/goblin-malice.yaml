system: draw-steel
kind: malice
name: Goblin Malice
description: As a goblin's turn starts, the Director may buy one of these.
features:
  - name: Goblin Mode
    cost: 3 Malice
    text: For the rest of the round, every goblin has +2 speed.
  - name: Tiny Stabs
    cost: 5 Malice
    text: Knives come out on all sides. Each enemy takes 1 damage for every goblin adjacent to them.
  - name: Swamp Stink
    cost: 7 Malice
    effects:
      - text: A reeking mist hangs over the fight for this round. Everyone but the goblins treats it as difficult terrain and makes a Might test.
        tiers:
          - 5 poison damage; weakened until the mist clears
          - Weakened until the mist clears
          - No effect
