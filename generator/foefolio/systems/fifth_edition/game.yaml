format: 1
name: Fifth Edition
summary: Roll a d20 and add a bonus, against Armor Class or a difficulty.
notice: >-
  This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the
  Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is
  licensed under the Creative Commons Attribution 4.0 International License available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
accent: "#8a2b1f"

# Tables for formulas to look in, as in `xp_by_cr(cr)`.
lookups:
  xp_by_cr: {
    0: 10, 1/8: 25, 1/4: 50, 1/2: 100, 1: 200, 2: 450, 3: 700, 4: 1100, 5: 1800, 6: 2300,
    7: 2900, 8: 3900, 9: 5000, 10: 5900, 11: 7200, 12: 8400, 13: 10000, 14: 11500,
    15: 13000, 16: 15000, 17: 18000, 18: 20000, 19: 22000, 20: 25000, 21: 33000, 22: 41000,
    23: 50000, 24: 62000, 25: 75000, 26: 90000, 27: 105000, 28: 120000, 29: 135000, 30: 155000}
  proficiency_by_cr: {0-4: 2, 5-8: 3, 9-12: 4, 13-16: 5, 17-20: 6, 21-24: 7, 25-28: 8, 29-30: 9}
  d20_with: {normal: d20, advantage: 2d20kh1, disadvantage: 2d20kl1}

# What an entry can be, with its fields in the order of the stat block.
kinds:
  monster:
    fields:
      size: {choices: [tiny, small, medium, large, huge, gargantuan], optional: no, filter: yes, show: no}
      type: {type: word, optional: no, example: beast, help: "Such as beast, dragon or undead.", filter: yes, column: yes, show: no}
      subtype: {type: text, show: no}
      alignment: {type: word, show: keywords}
      ac: {label: AC, type: number, note: yes, min: 0, also: armor class, filter: yes, column: yes}
      hp: {label: HP, formula: mean(hit_dice), if_different: warn, optional: no, min: 1, also: hit points, filter: yes, column: yes}
      hit_dice: {type: dice, optional: yes, example: 2d8+2, help: "With their bonus, such as 2d8+2."}
      speed: {keys: [walk, burrow, climb, fly, swim], type: number, note: yes, optional: yes, as: "{value} ft.[ {note}]", filter: yes}
      hover: {label: Hovers, type: yes-no, show: keywords}
      scores: {keys: [STR, DEX, CON, INT, WIS, CHA], type: number, min: 1, max: 30, also: abilities, example: 10}
      modifiers: {for_each: scores, formula: (value - 10) / 2, signed: yes, roll: check}
      saves: {label: Saving throws, keys: [STR, DEX, CON, INT, WIS, CHA], type: number, optional: yes, signed: yes, roll: check}
      skills: {keys: any, type: number, signed: yes, roll: check}
      vulnerabilities: {type: words, also: damage vulnerabilities}
      resistances: {type: words, also: damage resistances}
      immunities: {type: words, also: damage immunities}
      condition_immunities: {type: words, filter: yes}
      senses:
        keys: [blindsight, darkvision, tremorsense, truesight]
        type: number
        note: yes
        optional: yes
        as: "{value} ft.[ {note}]"
      passive_perception: {label: Passive Perception, type: number, optional: yes, show: line}
      languages: text
      forms: {type: text, help: The other stat blocks of a shapechanger.}
      cr: {label: CR, type: fraction, min: 0, max: 30, also: [challenge, challenge rating], filter: yes, column: yes, show: corner}
      xp: {label: XP, formula: xp_by_cr(cr), accept: cr = 0 and xp = 0, if_different: warn, show: line}
      proficiency: {formula: proficiency_by_cr(cr), if_different: warn, signed: yes, also: proficiency bonus, show: line}
      traits:
        also: special abilities
        each:
          name: text
          recharge: {type: number, optional: yes, min: 2, max: 6, as: "Recharge {value}[–6]", roll: recharge}
          per_day: {type: number, optional: yes, min: 1, as: "{value}/Day"}
          cost: {type: number, optional: yes, min: 1, as: "Costs {value} Actions"}
          rest: {type: text, as: "Recharges after {value}", help: Such as a long rest.}
          usage: {type: text, help: Any other limit on its use.}
          text: prose
        read:
          - "{name} (Recharge {recharge}[-6]). {text}"
          - "{name} ({per_day}/Day). {text}"
          - "{name} (Costs {cost} Actions). {text}"
          - "{name} (Recharges after {rest}). {text}"
          - "{name}. {text}"
      actions:
        same_as: traits
        help: In an attack's text, the bonus to hit and the damage become rolls.
        example: ["Bite. Melee Weapon Attack: +2 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage."]
      bonus_actions: {same_as: traits}
      reactions: {same_as: traits}
      legendary_uses:
        formula: if(legendary_actions, 3, nothing)
        if_different: allow
        min: 1
        as: "{value} a round"
        help: Legendary actions in a round, if not 3.
        show: line
      legendary_actions: {same_as: traits}
    summary: "{size} {type}[ ({subtype})]"
    # How `foefolio import` knows the lines of a stat block that are more than a label and a value.
    read:
      - "{size} {type}[ ({subtype})], {alignment}"
      - "Hit Points {hp} ({hit_dice})"
      - "Challenge {cr} ({xp} XP)[ Proficiency Bonus {proficiency}]"
      - "STR {str} ({_}) | DEX {dex} ({_}) | CON {con} ({_}) | INT {int} ({_}) | WIS {wis} ({_}) | CHA {cha} ({_})"
      - |
        STR {str} ({_:number})
        DEX {dex} ({_:number})
        CON {con} ({_:number})
        INT {int} ({_:number})
        WIS {wis} ({_:number})
        CHA {cha} ({_:number})
    rest: traits
    # Where JSON has each field, if not under the same name.
    import:
      description: desc
      ac:
        each:
          - "{value} ({desc})"
          - "{value} ({armor.name})"
          - "{value} (with {spell.name})"
          - "{value} (while {condition.name})"
          - {where: {type: natural}, each: "{value} (natural armor)"}
          - value
        ignore: type
      hit_dice: hit_points_roll
      hover: speed.hover
      scores: {str: strength, dex: dexterity, con: constitution, int: intelligence, wis: wisdom, cha: charisma}
      saves: {from: proficiencies, where: {proficiency.name: "Saving Throw: {score}"}, key: score}
      skills: {from: proficiencies, where: {proficiency.name: "Skill: {skill}"}, key: skill}
      passive_perception: senses.passive_perception
      traits:
        read:
          name: "{name} (Costs {cost} Actions)"
          usage.type: [per day, recharge on roll, recharge after rest]
        recharge: usage.min_value
        per_day: usage.times
        rest: "a {usage.rest_types.0}[ or {usage.rest_types.1}] rest"
        text: desc
        # These repeat the text.
        ignore: usage.dice, attack_bonus, damage, dc, spellcasting, attacks, options, multiattack_type, actions, action_options
      actions: {same_as: traits}
      bonus_actions: {same_as: traits}
      reactions: {same_as: traits}
      legendary_actions: {same_as: traits}
      ignore: index, url, image, updated_at, hit_dice

  spell:
    role: other
    fields:
      level: {type: number, min: 0, max: 9, help: A cantrip's is 0., filter: yes, show: no}
      school:
        choices: [abjuration, conjuration, divination, enchantment, evocation, illusion, necromancy, transmutation]
        filter: yes
        show: no
      ritual: {type: yes-no, show: keywords}
      concentration: {type: yes-no, show: keywords}
      casting_time: text
      range: text
      components: text
      duration: text
      classes: words
      effect: prose
      at_higher_levels: prose
    summary: "Level {level}[ {school}]"

  item:
    role: other
    fields:
      type: {type: word, help: "Such as ring, potion or wondrous item.", show: keywords}
      rarity: {choices: [common, uncommon, rare, very rare, legendary, artifact], filter: yes, show: keywords}
      attunement: {label: Requires attunement, type: yes-no, show: keywords}
      charges: {type: number, optional: yes, min: 1}
      effect: prose

# Filters that the bestiary shares with other games. A field with `filter: yes` is one more.
filters:
  movement: {label: Movement, from: [speed, hover], find: [burrow, climb, fly, hover, swim]}
  immunity:
    label: Immunity
    from: immunities
    find: &types acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder
  resistance: {label: Resistances, from: resistances, find: *types}
  weakness: {label: Weakness, from: vulnerabilities, find: *types}
  damage:
    label: Damage dealt
    from: &abilities traits, actions, bonus_actions, reactions, legendary_actions
    find: *types
    before: damage
    unless: if, when, whenever, unless, no, resistance, resistant, immunity, immune, vulnerability, vulnerable, subjected
  condition:
    label: Condition inflicted
    glossary: Inflicted by
    from: *abilities
    find: >-
      blinded, charmed, deafened, exhaustion, frightened, grappled, incapacitated, paralyzed, petrified, poisoned,
      prone, restrained, stunned, unconscious
    after: >-
      be, being, is, are, also, become, becomes, magically, instantly, knocked, fall, falls, falling, land, lands, and, but,
      has the, have the, it the, level of
    unless: >-
      if, when, whenever, while, unless, until, not, can't, cannot, doesn't, isn't, aren't, against, instead of,
      that is, that has, who is, must be, immune, immunity

# Each roll gets a calculator with exact odds. The first outcome that holds is the result.
rolls:
  check:
    name: Check or save
    summary: A d20 and a bonus against a DC, with advantage or without.
    inputs: {bonus: 0, DC: 15, mode: [normal, advantage, disadvantage]}
    dice: d20_with(mode)
    total: natural + bonus
    outcomes: {Success: total >= dc, Failure: otherwise}
  attack:
    name: Attack roll
    summary: The chance to hit an Armor Class, and of a critical hit.
    inputs: {bonus: 0, AC: 15, mode: [normal, advantage, disadvantage]}
    dice: d20_with(mode)
    total: natural + bonus
    outcomes:
      Critical hit: natural = 20
      Hit: natural > 1 and total >= ac
      Miss: otherwise
  recharge:
    summary: Whether a spent action comes back as its monster's turn starts.
    inputs: {lowest: {label: Lowest face, default: 5, min: 1, max: 6}}
    dice: d6
    outcomes: {Recharged: total >= lowest, Still spent: otherwise}

# Words that become a button wherever they are written. One that gives no bonus asks the reader for it.
wording:
  "{bonus:signed} to hit": {roll: attack}
  "Attack Roll: {bonus:signed}[ to hit]": {roll: attack}
  "DC {dc} {score:Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma|STR|DEX|CON|INT|WIS|CHA}[ {save:saving throw|save}]": {roll: check}
  "{score:Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma|STR|DEX|CON|INT|WIS|CHA} {save:Saving Throw|save}[:] DC {dc}": {roll: check}
  "{against:escape|spell save} DC {dc}": {roll: check}
  "Recharge {lowest}[-6]": {roll: recharge}

encounters:
  cost: xp
  label: Total XP
  values: {XP for each character: cost / heroes}
  party: {earned: {label: XP earned, default: 0, min: 0, max: 1000000}}
  reward: {earned: cost / heroes}

fight:
  initiative: {dice: d20 + modifiers.dex, shared: yes}
  counters:
    hp: {roll: hit_dice}
    temporary: {label: Temporary HP, start: 0}
    legendary: {label: Legendary actions, start: "if(legendary_actions, legendary_uses otherwise 3, 0)", refill: turn}
  damage_types: >-
    acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder
  options: saved for half
  damage:
    - {when: saved_for_half, becomes: damage / 2}
    - {label: Immunity, if_type_in: immunities, becomes: 0}
    - {label: Resistance, if_type_in: resistances, becomes: damage / 2}
    - {label: Vulnerability, if_type_in: vulnerabilities, becomes: damage * 2}
    - take_from: temporary
    - take_from: hp
  conditions: >-
    blinded, charmed, deafened, exhaustion, frightened, grappled, incapacitated, invisible, paralyzed,
    petrified, poisoned, prone, restrained, stunned, unconscious
  immune_to_conditions: condition_immunities
  actions:
    - from: actions, bonus_actions, reactions
      uses: if(rest, 1, per_day)
      recharge: {roll: recharge, with: recharge, Recharged: refill}
    - from: legendary_actions
      uses: if(rest, 1, per_day)
      spend: {legendary: cost otherwise 1}
      off_turn: yes
    - from: traits
      when: per_day or rest or recharge or "damage" in text
      uses: if(rest, 1, per_day)
      recharge: {roll: recharge, with: recharge, Recharged: refill}
  attack:
    roll: attack
    with: {ac: target.ac}
    outcomes: {Critical hit: double dice, Miss: no damage}
    read: ["{mean} ({dice}) [{type} ]damage", "{dice} {type} damage"]
    read_after: "Hit:"
  show: ac
