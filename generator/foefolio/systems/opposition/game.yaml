format: 1
name: Opposition
summary: Roll a d20 at or under a target number. NPCs make tests, and monsters spend Threat.
sample_party: the-toll-dodgers
first: yes
brief: yes

# The game's arithmetic. Pages, cards, calculators and fights all work from these.
formulas:
  own_tn(difficulty, skill): 10 - difficulty + skill
  hero_tn(score, skill, difficulty): score + skill + difficulty
  most_skill(): 2
  # A listed attribute's difficulty replaces the general one.
  difficulty_for(difficulty, attributes, attribute): pick(attributes, attribute) otherwise difficulty
  # A situation's difficulty stands for every test against the foe. Of several, the last does.
  difficulty_now(foe, attribute): >-
    last(foe.situations.difficulty) otherwise difficulty_for(foe.difficulty, foe.attributes, attribute)
  # A hero who is only a name has the scores that the GM typed.
  score_in(attribute, scores, grit, quick, wits): >-
    pick(scores, attribute) otherwise if(attribute = "grit", grit, if(attribute = "quick", quick, wits))
  ability_tn(difficulty, attributes, attribute, skill): own_tn(difficulty_for(difficulty, attributes, attribute), skill)
  usual_cost(place): min((place + 1) / 2, 3)
  basic_action_cost(): 1
  round_threat(threat, situations): threat + sum(situations.extra_threat)
  threat_pool(foe, names): round_threat(foe.threat, where(foe.situations, foe.situations.when in names))
  success(tn, advantage, disadvantage): pick(test(tn, advantage, disadvantage), "Success")

  # How those are written out.
  whose(meanwhile, attribute, attributes): >-
    if(given(meanwhile), "situation's", if(attribute in attributes, "foe's {attribute:capital}", "foe's"))
  own_sum(source, difficulty, skill): >-
    "TN {own_tn(difficulty, skill)} = {own_tn(0, 0)} {own_tn(difficulty, 0) - own_tn(0, 0):term}
    ({source} {difficulty:signed}{if(difficulty, ', inverted', '')})[
    {own_tn(difficulty, skill) - own_tn(difficulty, 0):term} skill]"
  tn_sum(difficulty, attributes, attribute, skill): >-
    own_sum(if(attribute in attributes, "{attribute:capital}", "difficulty"),
    difficulty_for(difficulty, attributes, attribute), skill)
  hero_sum(score, skill, attribute, against, meanwhile, attributes): >-
    "TN {hero_tn(score, skill, against)} = {score} {if(attribute, '{attribute:capital}', 'score')}[ {skill:term} skill]
    {against:term} (the {whose(meanwhile, attribute, attributes)} difficulty)"
  pool_sum(threat, situations): >-
    "Threat this round: {threat}[ + {situations.extra_threat}
    ({situations.when})]{if(round_threat(threat, situations) = threat, '', ' = {round_threat(threat, situations)}')}"
  unless_changed(difficulty, situations): if(given(last(situations.difficulty)), "", "[{difficulty:signed}]")
  tn_chance(tn): '"{success(tn, no, no):percent}"'
  attack_chance(monster): '"{exact(1 / count(monster.attacks)):percent}"'
  counted(count, word): '"{count} {word}{if(count = 1, '''', ''s'')}"'
  paid(action, cost, left, counter): '"{action}: {left} − {cost} = {left - cost} {counter} left"'
  too_costly(action, cost, left, counter): '"{action} costs {cost} {counter}, with only {left} left."'

lookups:
  difficulty_names: {-2: Hard, 2: Easy}
  basic_actions: {defend: Defend, move: Move, reroll: Force a re-roll}

rolls:
  test:
    inputs: {tn: {label: TN, type: number}, advantage: no, disadvantage: no}
    dice: if(advantage = disadvantage, d20, if(advantage, 2d20kl1, 2d20kh1))
    outcomes: {Success: total <= tn, Failure: otherwise}

# `&hp` gives a part of this file a name, and `*hp` uses it again.
kinds:
  npc:
    label: NPC
    help: A thinking foe that acts as a simplified character and makes tests.
    summary: {say: "NPC, difficulty {difficulty:signed}"}
    fields:
      difficulty: &difficulty
        help: Added to the TN of every test against the foe. −2 is Hard and +2 is Easy.
        min: -20
        max: 20
        signed: yes
        example: 0
      attributes: &attributes
        help: Difficulties that replace the general one for tests of one attribute.
        keys: &attribute_names [grit, quick, wits]
        min: -20
        max: 20
        signed: yes
        default: {}
      hp: &hp
        label: HP
        help: Hit points. At 0 the foe is defeated.
        min: 1
        max: 9999
        mistaken: hit points, health, stamina
        example: 10
      armor: &armor {help: Subtracted from each hit that the foe takes., default: 0, min: 0, max: 9999, example: 0}
      speed: &speed {help: "How far it moves in one action, in meters.", optional: yes, min: 0, max: 9999, example: 10}
      tags: &tags {help: "Words to find it by in the bestiary, such as beast or forest.", each: word}
      immunities: &immunities {help: Damage types that do nothing to it., type: damage-types}
      vulnerabilities: &vulnerabilities
        help: Damage types that it fears. Tools remind the GM and change no number.
        type: damage-types
      strengths: &strengths
        help: What it is good at. A knowledge test can reveal each one.
        each: prose
        example: [Something that it is good at.]
      weaknesses: &weaknesses
        help: How it can be got the better of. A knowledge test can reveal each one.
        each: prose
        example: [A way to get the better of it.]
      ap: {label: AP, help: Action points each round., default: 2, min: 1, max: 20}
      default_tn:
        label: Default TN
        help: The TN of any test that the stat block does not list.
        default: 7
        min: 0
        max: 30
      limit: {help: Its limit. Only a foe that has one may draw., optional: yes, min: 1, max: 99}
      situations:
        help: Circumstances that change the foe while they last.
        switched_by: when
        each:
          when: &when {help: "The circumstance, to follow the word When, such as `doused with water`.", optional: no}
          difficulty: &difficulty_meanwhile
            help: The difficulty of every test against the foe meanwhile, attributes included.
            optional: yes
            min: -20
            max: 20
          text: &text_meanwhile {help: What else changes., type: prose}
      weapons:
        help: What it attacks with. Leave `tn` out, and it is derived.
        mistaken: attacks
        example: [{name: Knife, attribute: quick, skill: 1, damage: d6 stabbing}]
        each: &ability
          name: &name {help: What it is called.}
          attribute:
            help: The attribute that suits it best. If the foe lists a difficulty for it, the TN comes from that.
            choices: *attribute_names
            show: no
          skill: {help: Added to the TN for special training or clumsiness., default: 0, min: -2, max: 2, show: no}
          tn:
            label: TN
            help: The TN that you expect. It is checked against the derived one; without `skill`, the difference is the skill.
            formula: ability_tn(difficulty, attributes, attribute, skill)
            working: &sum tn_sum(difficulty, attributes, attribute, skill)
            difference: skill
            if_different: allow
            min: -99
            max: 99
            show: no
          derivation: {type: text, formula: *sum, written: no}
          damage: &damage
            help: Dice or a number, then the damage type if it has one, such as `d8 fire`.
            type: damage
            optional: yes
          range: &range {help: "How far it reaches, in meters.", optional: yes, min: 0, max: 9999, as: "range {range} m"}
          burst: &burst
            help: How far its effect spreads from where it lands, in meters.
            optional: yes
            min: 0
            max: 9999
            as: burst {burst} m
          free_gambit: {help: Whether a gambit with it is spared the usual disadvantage., type: yes-no}
          text: {help: What else it does., type: prose, mistaken: "description, effect"}
      spells: {help: What it can cast., each: *ability}
      abilities: {help: "Other things that it tests for at a TN of their own, such as tracking.", each: *ability}
      personality: &personality {help: "How it tends to behave: advice to the GM, not a rule.", type: prose}
      carrying: &carrying
        help: What it has on it, such as `d6 ((coins))`. Dice in these lines can be rolled.
        each: prose
        mistaken: gear, equipment, loot, treasure
      original: &original {help: "Marks the stat block as the site's own invention, not the game's.", type: yes-no}
    checks:
      - for_each: weapons, spells, abilities
        when: tn != ability_tn(difficulty, attributes, attribute, skill)
        code: tn-mismatch
        error: >-
          {name otherwise 'This'} has TN {tn}, but the rules give
          {tn_sum(difficulty, attributes, attribute, written.skill otherwise 0)}.
        mend: >-
          {if(given(written.skill), 'Write {ability_tn(difficulty, attributes, attribute, skill)}, change `skill`',
          'Skill can move a TN by {most_skill()} at most. Write {ability_tn(difficulty, attributes, attribute, -most_skill())}
          to {ability_tn(difficulty, attributes, attribute, most_skill())}')}, or remove `tn` to have it derived.

    # What a knowledge test can reveal.
    facts: &facts
      - {for_each: strengths, label: Strength, say: "{value}"}
      - {for_each: weaknesses, label: Weakness, say: "{value}"}
      - {label: Immune, say: "[It takes no {immunities:or} damage.]"}
      - {label: Vulnerable, say: "[It is vulnerable to {vulnerabilities:and}.]"}
      - for_each: situations
        label: When {when}
        say: >-
          {if(given(difficulty), 'Its difficulty is {difficulty:signed}[ and it gains {extra_threat} Threat].',
          '[It gains {extra_threat} Threat.]')}[ {text}]
      - {label: Personality, say: "[{personality}]"}
      - for_each: weapons, spells, abilities, attacks
        label: "{name}"
        say: "{text otherwise 'It can attack with {name}.'}"

    # What `foefolio show` says of its sums, and what `foefolio diff` compares.
    workings:
      - for_each: weapons, spells, abilities
        say: "{name}: {derivation} ({tn_chance(tn)})"
        label: "{name} TN"
        value: "{tn}"
        odds: "{tn_chance(tn)}"
        because: "attributes.{attribute}, {if(attribute in attributes, '', 'difficulty')}, attribute, skill"
      - say: "Any other test: TN {default_tn} ({tn_chance(default_tn)})"

    # The stat block as text, for `foefolio show` and the exports.
    outline: &outline
      - {label: Difficulty, say: "{difficulty:signed}"}
      - {for_each: attributes, label: "{key:capital}", say: "{value:signed}"}
      - {label: Threat, say: "[{threat}]"}
      - {label: HP, say: "{hp}"}
      - {label: Armor, say: "{armor}"}
      - {label: Defense, say: "[{defense:number}]"}
      - {label: Speed, say: "[{speed:number}]"}
      - {label: AP, say: "[{ap}]"}
      - {label: Limit, say: "[{limit}]"}
      - {label: TN of other tests, say: "[{default_tn:number}]"}
      - {label: Tags, say: "{tags}"}
      - {label: Immunities, say: "{immunities}"}
      - {label: Vulnerabilities, say: "{vulnerabilities}"}
      - {section: Strengths, for_each: strengths, say: "{value}"}
      - {section: Weaknesses, for_each: weaknesses, say: "{value}"}
      - section: Situations
        for_each: situations
        label: When {when}
        say: "[{('[Difficulty {difficulty:signed}]', '[+{extra_threat} Threat]'):list}. ][{text}]"
      - &abilities_as_text
        section: Weapons
        for_each: weapons
        label: "{name}"
        say: >-
          TN {tn}[, {damage:number}][ {damage_type}][, {burst} meter burst][, {range} meter
          range]{if(free_gambit, ', gambits without disadvantage', '')}.[ {text}]
      - {<<: *abilities_as_text, section: Spells, for_each: spells}
      - {<<: *abilities_as_text, section: Abilities, for_each: abilities}
      - section: Attacks
        for_each: attacks
        label: "{place} – {name}"
        say: "{cost} Threat[, {damage:number}][ {damage_type}][, {burst} meter burst][, {range} meter range].[ {text}]"
      - {section: Personality, say: "[{personality}]"}
      - {section: Carrying, for_each: carrying, say: "{value}"}

    # How a pasted stat block starts, and what it may call a field. These serve for a monster too.
    read:
      - "{name}[ ]([difficulty[:][ ]]{difficulty})"
      - "{name}{_:,|.|:} difficulty[:] {difficulty}"
      - "{name} - difficulty[:] {difficulty}"
      - "Speed[:] {speed}[ ]{_:m|meter|meters|metre|metres}"
    import:
      passages: yes
      signs: difficulty
      commas: carrying
      labels:
        hp: hit points
        armor: armour
        strengths: strength
        weaknesses: weakness
        weapons: weapon
        spells: spell
        abilities: ability
        immunities: immunity, immune, immune to
        vulnerabilities: vulnerability, vulnerable, vulnerable to
        carrying: carries, gear, equipment, loot, treasure

  monster:
    help: A foe that makes no tests and spends Threat to act.
    summary: {say: "Threat {threat} monster, difficulty {difficulty:signed}"}
    fields:
      difficulty: *difficulty
      attributes: *attributes
      threat: {help: The actions that it gets each round., min: 1, max: 50, example: 3}
      hp: {<<: *hp, example: 25}
      armor: *armor
      speed: *speed
      tags: *tags
      immunities: *immunities
      vulnerabilities: *vulnerabilities
      strengths: *strengths
      weaknesses: *weaknesses
      defense:
        help: Damage that it turns aside for each Threat spent, on top of Armor. Without this, its Armor.
        formula: armor
        if_different: allow
        min: 0
        max: 9999
      situations:
        help: Circumstances that change the foe while they last.
        switched_by: when
        each:
          when: *when
          difficulty: *difficulty_meanwhile
          extra_threat: {help: Threat that it gains each round meanwhile., optional: yes, min: 1, max: 20}
          text: *text_meanwhile
      attacks:
        help: Its attacks in table order. The die has as many sides as there are attacks.
        optional: no
        max: 100
        example:
          - {name: Bite, damage: d6}
          - {name: Claw, damage: d6}
          - {name: Charge, damage: d8}
          - {name: Sweep, damage: d8}
          - {name: Crush, damage: d10}
          - {name: Rampage, damage: d12}
        each:
          name: *name
          cost:
            help: Its cost in Threat. Without this, attacks 1–2 cost 1, 3–4 cost 2 and later ones 3.
            formula: usual_cost(place)
            if_different: allow
            min: 1
            max: 50
            show: no
          damage: *damage
          range: *range
          burst: *burst
          text: {help: What it does., type: prose, mistaken: "description, effect"}
      personality: *personality
      carrying: *carrying
      original: *original
    checks:
      - for_each: attacks
        when: given(written.cost) and cost > round_threat(threat, situations)
        code: attack-cost
        warn: It costs {cost} Threat, but {entry.name} never has over {round_threat(threat, situations)}.
        mend: Lower the cost, or raise `threat`.
    facts: *facts
    workings:
      - say: "{counted(count(attacks), 'attack')}: roll a d{count(attacks)} to choose one"
        label: the attack die
        value: d{count(attacks)}
      - when: count(written.attacks.cost) < count(attacks)
        say: An attack with no cost of its own costs Threat by its place in the table
      - when: not given(written.defense)
        say: Defense {defense}, the same as its Armor
        label: Defense
        value: "{defense}"
        because: armor
      - {for_each: attacks, when: not given(written.cost), label: "{name} Threat cost", value: "{cost}", because: attacks}
    outline: *outline
    import:
      labels: {defense: defence, attacks: monster attacks}

  hero:
    role: hero
    plural: Heroes
    help: A player's character, with their final numbers.
    summary: {say: "Hero, {hp} HP"}
    fields:
      scores: {help: The attribute scores., keys: *attribute_names, min: 0, max: 30, example: 10, mistaken: attributes}
      skills: {help: What each skill adds to a TN., keys: any, min: -20, max: 20, signed: yes, default: {}, example: {blades: 2}}
      hp: {<<: *hp, help: Hit points. At 0 the hero is out of the fight.}
      armor: {<<: *armor, help: Subtracted from each hit that the hero takes.}
      speed: {<<: *speed, help: "How far they move in one action, in meters."}
      ap: {label: AP, help: Action points each round., default: 2, min: 1, max: 20}
      limit: {help: "Their limit, for drawing.", optional: yes, min: 1, max: 99}
      weapons:
        help: What they attack with.
        mistaken: attacks
        example: [{name: Sword, attribute: grit, skill: blades, damage: d8 slashing}]
        each: &heros_ability
          name: *name
          attribute: {help: The attribute that it tests., choices: *attribute_names, optional: no, show: no}
          skill: {help: "One of the hero's `skills`, if any applies.", type: word, show: no}
          tn:
            label: TN
            help: Its TN before the foe's difficulty. It is derived, and checked if you write it.
            formula: hero_tn(pick(scores, attribute), pick(skills, skill) otherwise 0, 0)
            show: no
          derivation:
            type: text
            formula: '"TN {tn} = {pick(scores, attribute)} {attribute:capital}[ {pick(skills, skill):term} {skill}]"'
            written: no
          damage: *damage
          range: *range
          burst: *burst
          text: {help: What else it does., type: prose, mistaken: "description, effect"}
      spells: {help: What they can cast., each: *heros_ability}
      carrying: {<<: *carrying, help: What they have on them.}
    checks:
      - for_each: weapons, spells
        when: given(skill) and not given(pick(skills, skill))
        code: unknown-skill
        error: "{name} uses the skill “{skill}”, which {entry.name} does not have."
        mend: "Add it under `skills`, as in `{skill}: 1`, or name one that is there."
    workings:
      - {for_each: "weapons, spells", say: "{name}: {derivation}", label: "{name} TN", value: "{tn}", because: "scores.{attribute}, skills, attribute, skill"}
    outline:
      - {for_each: scores, label: "{key:capital}", say: "{value}"}
      - {label: HP, say: "{hp}"}
      - {label: Armor, say: "{armor}"}
      - {label: Speed, say: "[{speed:number}]"}
      - {label: AP, say: "{ap}"}
      - {label: Limit, say: "[{limit}]"}
      - {section: Skills, for_each: skills, label: "{key:capital}", say: "{value:signed}"}
      - &heros_abilities_as_text
        section: Weapons
        for_each: weapons
        label: "{name}"
        say: "{derivation}[, {damage:number}][ {damage_type}][, {burst} meter burst][, {range} meter range].[ {text}]"
      - {<<: *heros_abilities_as_text, section: Spells, for_each: spells}
      - {section: Carrying, for_each: carrying, say: "{value}"}

  encounter:
    workings:
      - say: "The party's actions a round: {if(heroes * ap = party_ap, '{counted(heroes, \"character\")} × {ap} AP = {party_ap}', party_ap)}"
        label: the party's actions a round
        value: "{party_ap}"
        because: party.heroes
      - say: "The foes' actions a round: {foe_ap} AP and {threat} Threat"
        label: the foes' AP a round
        value: "{foe_ap}"
      - {label: "the foes' Threat a round", value: "{threat}"}
    outline:
      - {label: Party, say: "heroes {heroes}[, ap {written.party.ap}]"}

# An encounter's only budget is the actions that each side has in a round.
encounters:
  party:
    ap: {label: AP each, default: 2, min: 1, max: 20}
  values:
    Party AP: sum(party.ap)
    Foe AP: sum(foes.ap)
    Threat: round_threat(sum(foes.threat), foes.situations)
  compiled: {hero_actions: party_ap, foe_ap: foe_ap, foe_threat: threat}
  rules:
    Difficulty: yes
    AP: foes.ap
    TN: foes.ap
    Gambit: foes.ap
    Threat: foes.threat
    Defense: foes.threat
    Armor: sum(foes.armor)
    Vulnerable: last(foes.vulnerabilities)
    Limit: foes.limit

# The game gives no turn order, so the tracker only suggests one.
fight:
  order: alternate
  # A monster takes no turn. It spends its Threat before or after anyone's.
  turns: if(full.threat, 0, 1)
  area: burst or "everyone" in text
  counters:
    threat:
      start: round_threat(threat, situations)
      working: "{pool_sum(threat, situations)}"
      refill: round
      show: large
      public: yes
    ap: {refill: round, show: large, adjustable: yes}
    drawn: {start: 0, when: limit or scores, show: changed}
  damage_types: any
  damage:
    - {label: Immunity, if_type_in: immunities, becomes: 0}
    - {if_type_in: vulnerabilities, say: It is vulnerable to this. The GM decides what more it does}
    - {when: scores, say: Defending and wounds are left to the table}
    - reduce_by: armor
    - {reduce_by: defense, spend: threat}
    - take_from: hp
  actions:
    - {from: attacks, type: damage_type, spend: {threat: cost}, table: yes, any_time: yes}
    - {name: Move, says: moves, when: full.threat, spend: {threat: basic_action_cost()}, any_time: yes}
    - name: Force a re-roll
      says: forces a re-roll
      when: full.threat
      spend: {threat: basic_action_cost()}
      any_time: yes
    - from: weapons, spells, abilities
      when: not scores
      type: damage_type
      spend: {ap: 1}
      attack:
        roll: test
        ask: {gambit: no, advantage: no, disadvantage: no}
        with: {tn: tn, advantage: advantage, disadvantage: disadvantage or (gambit and not free_gambit)}
        outcomes: {Failure: no damage}
        one_roll: yes
    - name: Any other test
      says: tries a test[ on {targets}]
      when: full.ap
      spend: {ap: 1}
      attack:
        roll: test
        ask: {gambit: no, advantage: no, disadvantage: no}
        with: {tn: default_tn, advantage: advantage, disadvantage: disadvantage or gambit}
        one_roll: yes
    - {name: Another action, says: takes another action, for: everyone, when: full.ap, spend: {ap: 1}}
    - name: Test against a foe
      says: tests {attribute:capital}[ against {targets}]
      for: heroes
      spend: {ap: 1}
      attack:
        roll: test
        ask: {attribute: *attribute_names, score: {label: "Score, if not saved", type: number}, skill: 0}
        with:
          tn: >-
            hero_tn(score otherwise score_in(attribute, scores, grit, quick, wits), skill,
            difficulty_now(target, attribute) otherwise 0)
        working: >-
          {hero_sum(score otherwise score_in(attribute, scores, grit, quick, wits), skill, attribute,
          difficulty_now(target, attribute) otherwise 0, last(target.situations.difficulty), target.attributes)}
    - from: weapons, spells
      type: damage_type
      spend: {ap: 1}
      attack:
        roll: test
        ask: {advantage: no, disadvantage: no}
        with: {tn: "tn + (difficulty_now(target, attribute) otherwise 0)", advantage: advantage, disadvantage: disadvantage}
        working: >-
          {hero_sum(pick(scores, attribute), pick(skills, skill) otherwise 0, attribute,
          difficulty_now(target, attribute) otherwise 0, last(target.situations.difficulty), target.attributes)}
        outcomes: {Failure: no damage}
  loot: carrying
  heroes: hp, armor, grit, quick, wits
  show:
    Difficulty: '"[{last(situations.difficulty) otherwise difficulty:signed}]"'
    Grit: unless_changed(attributes.grit, situations)
    Quick: unless_changed(attributes.quick, situations)
    Wits: unless_changed(attributes.wits, situations)
    Armor: '"[{armor:number}]"'
    Limit: limit

# Each is a request, such as `opposition.test_tn`. The Test and Threat calculators ask them, and so do worked examples.
calculations:
  ability_tn:
    inputs: &foe
      difficulty: &modifier {default: 0, min: -1000, max: 1000}
      attributes: {keys: *attribute_names}
      attribute: {choices: *attribute_names, optional: yes}
      skill: *modifier
    refuse:
      - when: abs(skill) > most_skill()
        say: A foe's skill runs from {-most_skill():signed} to {most_skill():signed}, not {skill:signed}.
        rule: target numbers
    values:
      target: ability_tn(difficulty, attributes, attribute, skill)
      explanation: *sum
    answer: &tn_answer {tn: target, explanation: explanation, chance: "success(target, no, no)"}
    steps: &tn_steps ["{explanation}", "A d20 succeeds {tn_chance(target)} of the time"]

  test_tn:
    inputs: &against_a_foe
      <<: *foe
      score: {min: -1000, max: 1000}
      situation_difficulty: &number_or_none {min: -1000, max: 1000, optional: yes}
      situations: &situations
        each: {when: {type: text, default: situation}, difficulty: *number_or_none, extra_threat: {default: 0, min: 0}}
    values: &hero_test
      meanwhile: situation_difficulty otherwise last(situations.difficulty)
      against: meanwhile otherwise difficulty_for(difficulty, attributes, attribute)
      target: hero_tn(score, skill, against)
      explanation: hero_sum(score, skill, attribute, against, meanwhile, attributes)
    answer: *tn_answer
    steps: *tn_steps

  test_odds:
    inputs: &test_inputs
      <<: *against_a_foe
      tn: *number_or_none
      score: *number_or_none
      mode: [normal, advantage, disadvantage]
      advantage: no
      disadvantage: no
      gambit: no
      gambit_waived: no
    refuse: &test_refusals
      - when: given(tn) = given(score)
        say: Give either `tn`, or a `score` to work it out from.
      - when: given(tn) and (difficulty or attributes or attribute or skill or situations or given(meanwhile))
        say: "`tn` is final. To apply a skill, a foe or a situation, give `score` instead."
    values: &test_values
      <<: *hero_test
      target: tn otherwise hero_tn(score, skill, against)
      helped: advantage or mode = "advantage"
      hindered: disadvantage or mode = "disadvantage" or (gambit and not gambit_waived)
      manner: if(helped = hindered, "normal", if(helped, "advantage", "disadvantage"))
      odds: success(target, helped, hindered)
    answer: &test_answer {tn: target, mode: manner, dice_needed: "if(helped = hindered, 1, 2)", chance: odds}
    steps:
      - &explained {when: given(score), say: "{explanation}"}
      - &gambit
        when: gambit
        say: '{if(gambit_waived, "The weapon waives the gambit''s", "A gambit brings")} disadvantage'
      - &cancelled {when: helped and hindered, say: Advantage and disadvantage cancel}
      - "Chance of {target} or under{if(helped = hindered, '', ' with {manner}')}: {odds:exact}, or {odds:percent}"

  test:
    inputs: *test_inputs
    refuse: *test_refusals
    values: *test_values
    roll: test(target, helped, hindered)
    answer: {<<: *test_answer, success: outcome = "Success"}
    steps:
      - *explained
      - *gambit
      - *cancelled
      - {when: helped = hindered, say: "d20: {total}"}
      - when: helped != hindered
        say: "{manner:capital} keeps the {if(helped, 'lower', 'higher')} of {faces:and}: {total}"
      - {when: outcome = "Success", say: "{total} is at or under TN {target}: success"}
      - {when: outcome != "Success", say: "{total} is over TN {target}: failure"}

  damage:
    inputs:
      hp: &count {min: 0}
      amount: *count
      damage_type: {type: word, optional: yes}
      armor: {default: 0, min: 0}
      defense: &count_or_none {min: 0, optional: yes}
      immunities: {each: word}
      vulnerabilities: {each: word}
      threat_spent: {default: 0, min: 0}
      threat: *count_or_none
    refuse:
      - {when: threat_spent > threat, say: "{too_costly('Defend', threat_spent, threat, 'Threat')}", rule: threat}
    values:
      immune: damage_type in immunities
      guard: defense otherwise armor
      net: amount - armor - guard * threat_spent
      taken: if(immune, 0, max(net, 0))
      left: max(hp - taken, 0)
      reminders: >-
        where(["Vulnerable to {damage_type}: the GM decides what more it does"],
        damage_type in vulnerabilities and not immune)
    answer: {hp: left, taken: taken, defeated: left = 0, threat: threat - threat_spent, reminders: reminders}
    steps:
      - {when: given(threat) and threat_spent, say: "{paid('Defend', threat_spent, threat, 'Threat')}"}
      - {when: immune, say: "Immune to {damage_type}: HP stays at {hp}"}
      - when: not immune
        say: >-
          {amount} damage[ − {armor} Armor][ − {guard:number} Defense × {threat_spent}
          Threat]{if(net < 0, ' leaves 0', if(armor or threat_spent, ' = {taken}', ''))}
      - "{reminders}"
      - {when: not immune, say: "HP: {hp} − {taken} {if(left, '= {left}', 'leaves 0: defeated')}"}

  threat_pool:
    inputs: {threat: *count, situations: *situations, spent: {default: 0, min: 0}, left: *count_or_none}
    values:
      pool: round_threat(threat, situations)
      used: if(given(left), max(pool - left, 0), spent)
    # A situation that ends mid-round can leave more spent than the pool now holds.
    answer: {pool: pool, threat: "max(pool - used, 0)", spent: used}
    steps: ["{pool_sum(threat, situations)}"]

  spend_threat:
    calculator: no
    inputs: {threat: *count, action: {choices: [defend, move, reroll], optional: yes}, cost: *count_or_none}
    refuse:
      - {when: given(action) = given(cost), say: Give either `action` or `cost`.}
      - {when: price > threat, say: "{too_costly(purpose, price, threat, 'Threat')}", rule: threat}
    values:
      price: cost otherwise basic_action_cost()
      purpose: basic_actions(action) otherwise "The action"
    answer: {threat: threat - price, spent: price}
    steps: ["{paid(purpose, price, threat, 'Threat')}"]

  # What the Test and Threat calculators draw their fields and buttons from.
  basics:
    calculator: no
    answer:
      most_skill: most_skill()
      action_cost: basic_action_cost()
      defend: basic_actions("defend")
      move: basic_actions("move")
      reroll: basic_actions("reroll")
    steps: ["A basic action costs {basic_action_cost()} Threat, and skill moves a TN by {most_skill()} at most"]

  spend_ap:
    calculator: no
    inputs: {ap: {default: 2, min: 0}, cost: {default: 1, min: 0}}
    refuse:
      - {when: cost > ap, say: "{too_costly('The action', cost, ap, 'AP')}", rule: action points}
    answer: {ap: ap - cost, spent: cost}
    steps: ["{paid('The action', cost, ap, 'AP')}"]

  monster_attack:
    inputs:
      attacks:
        each: {name: text, cost: *count_or_none, damage: &text {type: text, optional: yes}, damage_dice: *text, text: *text}
        optional: no
      threat: *count_or_none
      choice: {min: 1, optional: yes}
    refuse:
      - when: choice > count(attacks)
        say: "There is no attack {choice}: the table has {counted(count(attacks), 'row')}."
      # A rolled attack that costs too much is only reported, since the die is not the GM's mistake.
      - {when: given(choice) and not affordable, say: "{too_costly(attack.name, cost, threat, 'Threat')}", rule: threat}
    roll: choice otherwise d(count(attacks))
    values:
      attack: pick(attacks, total)
      cost: attack.cost otherwise usual_cost(total)
      affordable: not cost > threat
      spent: if(affordable, cost, 0)
    answer:
      row: total
      outcome: if(affordable, attack.name, "{attack.name}, not enough Threat")
      name: attack.name
      damage: attack.damage
      text: attack.text
      cost: cost
      affordable: affordable
      spent: spent
      threat: threat - spent
    steps:
      - {when: not given(choice), say: "d{count(attacks)}: {total}, {attack.name}"}
      - {when: not given(threat), say: "{attack.name} costs {cost} Threat"}
      - {when: given(threat) and affordable, say: "{paid(attack.name, cost, threat, 'Threat')}"}
      - {when: not affordable, say: "It costs {cost} Threat, with only {threat} left: nothing is spent"}

filters:
  difficulty: {label: Difficulty, type: range, column: yes, signed: yes}
  threat: {label: Threat, type: range, column: yes}
  hp: {label: HP, type: range, column: yes}
  armor: {label: Armor, type: range, column: yes}
  damage:
    label: Damage dealt
    from: weapons.damage_type, spells.damage_type, abilities.damage_type, attacks.damage_type
  tag: {label: Tag, from: tags}

tools:
  test:
    name: Test
    summary: A character's TN against any foe, with its chance and the roll.
    icon: target
    inputs: score, skill, attribute, difficulty, when*, advantage, disadvantage, gambit, waived, faces
    asks:
      test_odds: {score: 12, skill: 0, attribute: grit, difficulty: 0}
      ability_tn: {difficulty: 0, attribute: quick, skill: 0}
      basics: {}
  threat:
    name: Threat
    summary: "Run a monster's round: its pool, its attacks and its HP."
    icon: bolt
    inputs: threat, full, armor, defense, hp, spent, round, when*, amount, type, faces
    asks:
      threat_pool: {threat: 4}
      basics: {}
