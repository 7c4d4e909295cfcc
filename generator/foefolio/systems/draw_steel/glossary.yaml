system: draw-steel
kind: glossary
name: Draw Steel terms
terms:
  - name: Bleeding
    group: condition
    reminder: Loses 1d{bleeding_sides()} + level Stamina after a main action, a triggered action, or a Might or Agility roll.
    definition: >-
      Exertion opens the wound. After a main action, a triggered action, or a power roll that uses Might or
      Agility, the creature loses 1d{bleeding_sides()} + its level in Stamina. That happens once for each action, and nothing
      can prevent it.
  - name: Dazed
    group: condition
    reminder: Takes only a main action, a maneuver or a move. No triggered actions or free maneuvers.
    definition: >-
      The creature picks one thing for its turn: a main action, a maneuver or a move. It gets no triggered
      actions and no free maneuvers.
  - name: Frightened
    group: condition
    reminder: Bane on ability rolls at the source, who has an edge in return. Won't move closer.
    definition: >-
      The creature takes a bane on ability rolls against the source of its fear, and the source gains an edge
      on ability rolls against it. It will not move toward the source. A new source replaces the old one.
  - name: Grabbed
    group: condition
    reminder: Speed 0. Bane on abilities that leave out the grabber. No Knockback.
    definition: >-
      The creature's speed is 0, and an ability takes a bane unless the grabber is among its targets. Only
      the grabber can force move it, and it can't use Knockback.
  - name: Prone
    unless: [prone to]
    group: condition
    reminder: Bane on its strikes. Melee abilities have an edge against it. Crawls at double cost.
    definition: >-
      The creature is on the ground. Its strikes take a bane, and melee abilities gain an edge against it.
      It moves by crawling, which costs 1 extra square for each square.
  - name: Restrained
    group: condition
    reminder: Speed 0. Bane on ability rolls and Might and Agility tests. Abilities have an edge against it.
    definition: >-
      The creature's speed is 0, and it can't stand up or be force moved. It takes a bane on ability rolls
      and on Might and Agility tests. Abilities gain an edge against it.
  - name: Slowed
    group: condition
    reminder: Speed {slowed_speed()} at most. Can't shift.
    definition: The creature's speed drops to {slowed_speed()}, unless it is already lower, and it can't shift.
  - name: Taunted
    group: condition
    reminder: Double bane on abilities that don't target the taunter, while it has line of effect.
    definition: >-
      While it has line of effect to the taunter, the creature takes a double bane on any ability that leaves
      the taunter out of its targets. A new taunter replaces the old one.
  - name: Weakened
    group: condition
    reminder: Bane on power rolls.
    definition: Every power roll that the creature makes takes a bane.
  - name: Save ends
    aliases: [saving throw, saving throws]
    reminder: Roll a {save_die()} at the end of each turn. {save_needs()} or more ends it.
    definition: >-
      At the end of each of its turns, the creature rolls a {save_die()} for each such effect on it.
      A {save_needs()} or higher ends that effect.
  - name: EoT
    reminder: Ends when the target next finishes a turn.
    definition: >-
      End of turn. The effect lasts until its target next finishes a turn. If it lands during the target's own
      turn, that is the one.
  - name: Potency
    aliases: [potencies]
    definition: >-
      An effect written like M<2 dazed lands only on a target whose score is below the number: here, Might 1
      or lower. An equal score resists, and nothing is rolled. The letters stand for Might, Agility, Reason,
      Intuition and Presence.
  - name: Power roll
    aliases: [power rolls]
    definition: >-
      Roll 2d10 and add the bonus. A total of 11 or lower is tier 1, 12 to 16 is tier 2, and 17 or higher is
      tier 3. When the dice alone show 19 or 20, it is tier 3 whatever else applies.
  - name: Edge
    aliases: [double edge]
    unless: [edge of]
    definition: >-
      One edge adds 2 to a power roll. A double edge adds nothing and lifts the result a tier. Count at most two
      edges and two banes, and then let them cancel one for one.
  - name: Bane
    aliases: [banes, double bane]
    unless: [bane of]
    definition: >-
      One bane takes 2 from a power roll. A double bane takes nothing and drops the result a tier. Count at most
      two edges and two banes, and then let them cancel one for one.
  - name: Critical hit
    aliases: [critical hits]
    definition: When the dice of a main action's power roll show 19 or 20, the creature gets another main action.
  - name: Free strike
    aliases: [free strikes]
    definition: >-
      An attack with no roll. It deals the creature's free strike value, in the damage type of its signature
      ability. If that has several, the Director picks one. Free strikes that a squad makes together on one target
      are added up as one strike.
  - name: Minion
    aliases: [minions]
    definition: >-
      A creature that fights in a squad and shares its Stamina. On its turn it moves, and takes a main action, a
      maneuver or a second move. It can't be healed, gain temporary Stamina or be winded.
  - name: Squad
    aliases: [squads]
    definition: >-
      Up to eight minions of one name that act together and pool their Stamina. One dies for each minion's worth
      that the pool loses. An area deals at most one minion's Stamina for each minion that it catches.
  - name: Captain
    aliases: [captains, with captain]
    definition: >-
      A creature that leads one squad and switches on its With Captain benefit. It can't be a minion or a mount,
      and must share a language with the squad. It acts on the squad's turn and keeps its own Stamina.
  - name: Malice
    match: exact-case
    definition: >-
      What the Director spends on monsters' best tricks. Each round brings the number of living heroes plus the
      round number, and the first also brings the heroes' average Victories. What is left is lost after the fight.
  - name: Villain action
    aliases: [villain actions]
    definition: >-
      One of a leader's or solo's three set pieces. Each is used once in a fight, at the end of another creature's
      turn. A round has room for only one among all the monsters.
  - name: Winded
    definition: At half its maximum Stamina or below. Minions are never winded.
  - name: Temporary Stamina
    definition: >-
      A buffer that damage removes first. Two amounts don't add up: the creature keeps the larger. Minions can't
      have any.
  - name: Immunity
    aliases: [immunities]
    definition: >-
      Subtracted from damage of its type, after any weakness, down to 0. Only the highest one that applies counts.
      One with no type applies to all damage, and a squad applies it once. An object is immune to all poison and
      psychic damage.
  - name: Weakness
    aliases: [weaknesses]
    definition: >-
      Added to damage of its type, before any immunity. Only the highest one that applies counts. One with no type
      applies to all damage, and a squad applies it once.
  - name: EV
    aliases: [encounter value]
    definition: >-
      Encounter value: what a creature costs when you build a fight. A minion's EV buys four of them. Compare the
      total with the party's strength to get the difficulty.
