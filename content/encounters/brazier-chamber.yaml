system: draw-steel
kind: encounter
name: The Brazier Chamber
description: >-
  At the foot of a winding stair, one brazier lights a goblin camp. On the walls, painted wretches
  drink from a silver cup and rise to fight demons. The goblins are already armed.
party: /draw-steel/heroes/the-late-watch
groups:
  - members:
      - {creature: /draw-steel/goblins/goblin-spinecleaver, count: 4, captain: /draw-steel/goblins/goblin-warrior}
  - members:
      - {creature: /draw-steel/goblins/goblin-spinecleaver, count: 4, captain: /draw-steel/goblins/goblin-warrior}
  - members:
      - {creature: /draw-steel/goblins/goblin-sniper, count: 4, captain: /draw-steel/goblins/goblin-warrior}
  - members:
      - {creature: /draw-steel/goblins/goblin-sniper, count: 4, captain: /draw-steel/goblins/goblin-warrior}
  - members:
      - {creature: /draw-steel/goblins/goblin-warrior}
  - members:
      - {creature: /draw-steel/goblins/goblin-warrior}
notes: |
  - **Spinecleavers** rush the foot of the stair. They use their axes to push heroes apart.
  - **Snipers** start high on the walls and stay put, which earns them an edge. They all shoot at whoever
    looks frailest.
  - **Captains** keep a square behind their squads. When one falls, a lone warrior can take over as the next
    round starts.
  - **The lone warriors** run past the front line, safe because they are Crafty, and use Bury the Point on
    heroes with low Might.

  Buy Tiny Stabs when the heroes are surrounded. Once the last warrior is down, the rest scatter up the walls.
