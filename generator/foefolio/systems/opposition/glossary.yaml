system: opposition
kind: glossary
name: Opposition terms
terms:
  - name: TN
    aliases: [TNs, target number, target numbers]
    definition: >-
      Target number. A test succeeds when a d20 shows this or less, so a higher TN is easier. A character's TN is
      attribute + skill + the foe's difficulty. A foe's own is {own_tn(0, 0)} − its difficulty + skill.
  - name: Difficulty
    aliases: [difficulties]
    definition: >-
      Added to the TN of every test against the foe: −2 is Hard and +2 is Easy. When the foe lists a difficulty
      for the attribute being tested, use that one in its place.
  - name: Threat
    match: exact-case
    reminder: Spend it before or after any player's turn. It refills each round.
    definition: >-
      The actions that a monster has in a round, spent before or after any player's turn. Attacks have their own
      costs. For {basic_action_cost()} Threat it can instead cut damage by its Defense, move its Speed, or make a player re-roll a
      test. The pool refills each round, and nothing carries over.
  - name: Gambit
    aliases: [gambits]
    definition: An NPC that tries a gambit makes its test with disadvantage, unless its weapon waives that.
  - name: Advantage
    definition: Roll two d20 and keep the lower. Advantage and disadvantage cancel each other.
  - name: Disadvantage
    definition: Roll two d20 and keep the higher. Advantage and disadvantage cancel each other.
  - name: Armor
    match: exact-case
    definition: Taken off the damage of every hit, down to 0.
  - name: Defense
    match: exact-case
    definition: >-
      What a monster takes off a hit for each Threat that it spends, on top of its Armor. It equals Armor unless
      the stat block says otherwise.
  - name: AP
    match: exact-case
    definition: "Action points: how many actions a hero or an NPC has in a round. Most have 2."
  - name: Limit
    match: exact-case
    definition: >-
      Only a foe that has a limit may draw, as characters do. The rules for drawing are not in the chapter on
      foes, so the tools just count.
  - name: Defeated
    definition: At 0 HP a foe is out of the fight, dead or unconscious. Foes take no wounds.
  - name: Knowledge test
    aliases: [knowledge tests]
    definition: >-
      A test of Woodcraft, Cultures, Science, Astrology or the like. Each success tells the characters one fact
      about a creature, such as a strength or a weakness.
  - name: Vulnerable
    aliases: [vulnerability, vulnerabilities]
    definition: >-
      Damage of this type is especially bad for the foe. The rules give no number for it, so the GM decides what
      it does.
