format: 1
name: Fifth Edition
summary: Roll a d20 and add a bonus, against Armor Class or a difficulty.
sample_party: the-night-shift
notice: >-
  This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the
  Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is
  licensed under the Creative Commons Attribution 4.0 International License available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
  This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast
  LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons
  Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.
accent: "#8a2b1f"

# Tables for formulas to look in, as in `xp_by_cr(cr)`.
lookups:
  xp_by_cr: {
    0: 10, 1/8: 25, 1/4: 50, 1/2: 100, 1: 200, 2: 450, 3: 700, 4: 1100, 5: 1800, 6: 2300,
    7: 2900, 8: 3900, 9: 5000, 10: 5900, 11: 7200, 12: 8400, 13: 10000, 14: 11500,
    15: 13000, 16: 15000, 17: 18000, 18: 20000, 19: 22000, 20: 25000, 21: 33000, 22: 41000,
    23: 50000, 24: 62000, 25: 75000, 26: 90000, 27: 105000, 28: 120000, 29: 135000, 30: 155000}
  proficiency_by_cr: {0-4: 2, 5-8: 3, 9-12: 4, 13-16: 5, 17-20: 6, 21-24: 7, 25-28: 8, 29-30: 9}
  low_xp: {
    1: 50, 2: 100, 3: 150, 4: 250, 5: 500, 6: 600, 7: 750, 8: 1000, 9: 1300, 10: 1600,
    11: 1900, 12: 2200, 13: 2600, 14: 2900, 15: 3300, 16: 3800, 17: 4500, 18: 5000, 19: 5500, 20: 6400}
  moderate_xp: {
    1: 75, 2: 150, 3: 225, 4: 375, 5: 750, 6: 1000, 7: 1300, 8: 1700, 9: 2000, 10: 2300,
    11: 2900, 12: 3700, 13: 4200, 14: 4900, 15: 5400, 16: 6100, 17: 7200, 18: 8700, 19: 10700, 20: 13200}
  high_xp: {
    1: 100, 2: 200, 3: 400, 4: 500, 5: 1100, 6: 1400, 7: 1700, 8: 2100, 9: 2600, 10: 3100,
    11: 4100, 12: 4700, 13: 5400, 14: 6200, 15: 7800, 16: 9800, 17: 11700, 18: 14200, 19: 17200, 20: 22000}
  d20_with: {normal: d20, advantage: 2d20kh1, disadvantage: 2d20kl1}

formulas:
  save_bonus(score, saves, modifiers): pick(saves, score) otherwise pick(modifiers, score)
  # For a trait whose uses are left in its name, as in "Legendary Resistance (3/Day)".
  uses_in(names, before, after): >-
    if("{before}1{after}" in names, 1, if("{before}2{after}" in names, 2, if("{before}3{after}" in names, 3,
    if("{before}4{after}" in names, 4, if("{before}5{after}" in names, 5, nothing)))))

# What an entry can be, with its fields in the order of the stat block.
kinds:
  monster:
    fields:
      size: {choices: &sizes [tiny, small, medium, large, huge, gargantuan], optional: no, filter: yes, show: no}
      other_sizes: {type: words, choices: *sizes, help: "For one that is Medium or Small.", show: no}
      type: {type: word, optional: no, example: beast, help: "Such as beast, dragon or undead.", filter: yes, column: yes, show: no}
      subtype: {type: text, show: no}
      alignment: {type: word, show: keywords}
      ac: {label: AC, type: number, note: yes, min: 0, also: armor class, filter: yes, column: yes}
      initiative: {type: number, optional: yes, signed: yes, roll: check, show: strip, help: "Its own bonus, if not that of its DEX."}
      hp: {label: HP, formula: "if(hit_dice, max(1, mean(hit_dice)), nothing)", if_different: warn, optional: no, min: 1, also: hit points, filter: yes, column: yes}
      hit_dice: {type: dice, optional: yes, example: 2d8+2, help: "With their bonus, such as 2d8+2."}
      speed: {keys: [walk, burrow, climb, fly, swim], type: number, note: yes, optional: yes, as: "{value} ft.[ {note}]", filter: yes}
      hover: {label: Hovers, type: yes-no, show: keywords}
      scores: {keys: [STR, DEX, CON, INT, WIS, CHA], type: number, min: 1, max: 30, also: abilities, example: 10}
      modifiers: {for_each: scores, formula: (value - 10) / 2, signed: yes, roll: check}
      saves: {label: Saving throws, keys: [STR, DEX, CON, INT, WIS, CHA], type: number, note: yes, optional: yes, signed: yes, roll: check}
      skills: {keys: any, type: number, note: yes, signed: yes, roll: check}
      vulnerabilities: {type: words, also: damage vulnerabilities}
      resistances: {type: words, also: damage resistances}
      immunities: {type: words, also: damage immunities}
      condition_immunities: {type: words, filter: yes}
      gear: text
      senses:
        keys: [blindsight, darkvision, tremorsense, truesight]
        type: number
        note: yes
        optional: yes
        as: "{value} ft.[ {note}]"
      passive_perception: {label: Passive Perception, type: number, optional: yes, show: line}
      languages: text
      forms: {type: text, help: The other stat blocks of a shapechanger.}
      habitat: text
      treasure: text
      cr: {label: CR, type: fraction, or: [none], min: 0, max: 30, also: [challenge, challenge rating], filter: yes, column: yes, show: corner}
      xp: {label: XP, formula: xp_by_cr(cr), accept: cr = 0 and xp = 0, if_different: warn, show: line}
      lair_xp: {label: XP in lair, type: number, optional: yes, min: 0, show: line}
      proficiency: {formula: proficiency_by_cr(cr), if_different: warn, signed: yes, also: [proficiency bonus, PB], show: line}
      traits: &features
        also: special abilities
        each:
          name: text
          recharge: {type: number, optional: yes, min: 2, max: 6, as: "Recharge {value}[–6]", roll: recharge}
          per_day: {type: number, optional: yes, min: 1, as: "{value}/Day"}
          in_lair: {type: number, optional: yes, min: 1, as: "{value}/Day in Lair"}
          cost: {type: number, optional: yes, min: 1, as: "Costs {value} Actions"}
          rest: {type: text, as: "Recharges after {value}", help: Such as a long rest.}
          usage: {type: text, help: Any other limit on its use.}
          text: prose
        read:
          - "{name} (Recharge {recharge}[-6]). {text}"
          - "{name} (Recharges[ on[ a]] {recharge}[-6]). {text}"
          - "{name} ({per_day}/Day[; {usage}]). {text}"
          - "{name} ({per_day}/Day, or {in_lair}/Day in Lair). {text}"
          - "{name} (Costs {cost} Actions). {text}"
          - "{name} (Recharges after {rest}). {text}"
          - "{name} (Recharge after {rest}). {text}"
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
      lair_legendary_uses:
        {label: Legendary uses in lair, type: number, optional: yes, min: 1, as: "{value} a round", show: line}
      legendary_actions: {same_as: traits}
      mythic_actions: {same_as: traits, help: Legendary actions that it has only in its second phase.}
      legendary_resistances:
        formula: >-
          last(where(traits.per_day, traits.name = "Legendary Resistance"))
          otherwise uses_in("{traits.name:and}", "Legendary Resistance (", "/Day")
        if_different: allow
        show: no
      lair_resistances:
        formula: >-
          (last(where(traits.in_lair, traits.name = "Legendary Resistance"))
          otherwise uses_in("{traits.name:and}", "Legendary Resistance ({legendary_resistances}/Day, or ", "/Day in Lair"))
          - legendary_resistances
        if_different: allow
        help: How many more uses of Legendary Resistance it has in its lair.
        show: no
      lair_actions: {same_as: traits}
      regional_effects: prose
    checks:
      - for_each: traits, actions, bonus_actions, reactions, legendary_actions
        when: ("+ pb" in text or "+pb" in text) and not given(entry.proficiency)
        code: no-proficiency
        warn: "{name} adds PB, but {entry.name} has none, so a fight will not roll that sum."
        mend: Give it a `proficiency`, or write the number in place of PB.
    summary: {say: "{size:capital}[ or {other_sizes}] {type}[ ({subtype})]"}
    # How `foefolio import` knows the lines of a stat block that are more than a label and a value.
    read:
      - "{size}[,] or {other_sizes:word} {type}[ ({subtype})][, {alignment}]"
      - "{size}, {type:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead}[ ({subtype})][, {alignment}]"
      - "{size}, {other_sizes} {type:word}[ ({subtype})][, {alignment}]"
      - "{size} (or {other_sizes}) {type}[ ({subtype})][, {alignment}]"
      - "{size} ({notes}) {type}[ ({subtype})][, {alignment}]"
      - "{size} {type}[ ({subtype})][, {alignment}][ {xp} XP]"
      - "Size[:] {size} ({notes})"
      - "HP {hp} ({hit_dice})"
      - "Initiative {initiative} ({_:number})"
      - "CR {cr} ([XP ][{_:number} or ]{xp}[ XP][,][ or {lair_xp}[ XP] in lair][; PB {proficiency}])"
      - "{_:CR|challenge|challenge rating}[:][:] {cr:none|n/a|-|--}[ ({_:0 XP|XP 0|- XP|-})][ {_:PB|proficiency bonus}[ (PB)][:] {proficiency}]"
      - "{_:CR|challenge|challenge rating}[:][:] {cr:none|n/a|-|--} ([XP 0; ]{notes})"
      - >-
        {alignment:unaligned|any alignment|neutral|true neutral|lawful good|neutral good|chaotic good|lawful neutral|chaotic neutral|lawful evil|neutral evil|chaotic evil}[, {hover}]
      - "[{_} ]can take {legendary_uses} legendary {_:action|actions}[{_}]"
      - "Legendary Actions ({legendary_uses}[{_}])"
      - "Legendary Action Uses: {legendary_uses}[ ({lair_legendary_uses} in Lair)][. {_}]"
    rest: traits
    # Where JSON has each field, if not under the same name.
    import:
      labels:
        ac: armour class
        hp: hit point
        xp: experience
        vulnerabilities: damage vulnerability
        resistances: damage resistance
        immunities: damage immunity
        condition_immunities: condition immunity
        traits: special traits, features
      # The current edition has one line for both sorts of immunity.
      words:
        condition_immunities: &conditions >-
          blinded, charmed, deafened, exhaustion, frightened, grappled, incapacitated, paralyzed, petrified, poisoned,
          prone, restrained, stunned, unconscious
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
      lair_xp: xp_in_lair
      passive_perception: senses.passive_perception
      traits:
        read:
          usage.type: [per day, recharge on roll, recharge after rest]
        recharge: usage.min_value
        per_day: usage.times
        in_lair: usage.times_in_lair
        rest: "a {usage.rest_types.0}[ or {usage.rest_types.1}] rest"
        text: desc
        # These repeat the text.
        ignore: usage.dice, attack_bonus, damage, dc, spellcasting, attacks, options, multiattack_type, actions, action_options
      actions: {same_as: traits}
      bonus_actions: {same_as: traits}
      reactions: {same_as: traits}
      legendary_actions: {same_as: traits}
      lair_actions: {same_as: traits}
      ignore: index, url, image, updated_at, hit_dice

  hero:
    role: hero
    plural: Heroes
    fields:
      class: {type: text, example: Fighter, show: no}
      level: {type: number, min: 1, max: 20, default: 1, example: 1, show: corner}
      ac: {label: AC, type: number, note: yes, min: 0, example: 16, also: armor class}
      hp: {label: HP, type: number, min: 1, example: 12, also: hit points}
      hit_die: {type: dice, optional: yes, example: d10, help: Spent on a short rest.}
      speed: {type: number, default: 30, as: "{value} ft."}
      scores: {keys: [STR, DEX, CON, INT, WIS, CHA], type: number, min: 1, max: 30, also: abilities, example: 10}
      modifiers: {for_each: scores, formula: (value - 10) / 2, signed: yes, roll: check}
      saves: {label: Saving throws, keys: [STR, DEX, CON, INT, WIS, CHA], type: number, optional: yes, signed: yes, roll: check}
      skills: {keys: any, type: number, signed: yes, roll: check}
      vulnerabilities: {type: words, also: damage vulnerabilities}
      resistances: {type: words, also: damage resistances}
      immunities: {type: words, also: damage immunities}
      condition_immunities: words
      traits: *features
      actions:
        same_as: traits
        help: Attacks and spells are worded as a monster's are, with their final numbers.
        example: ["Longsword. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1d8 + 3 slashing damage."]
      bonus_actions: {same_as: traits}
      reactions: {same_as: traits}
    summary: "Level {level}[ {class}]"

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
  size: {label: Size, from: [size, other_sizes], order: *sizes}
  movement: {label: Movement, from: [speed, hover], find: [burrow, climb, fly, hover, swim]}
  immunity:
    label: Immunity
    from: immunities
    find: &types acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder
  resistance: {label: Resistances, from: resistances, find: *types}
  weakness: {label: Weakness, from: vulnerabilities, find: *types}
  damage:
    label: Damage dealt
    from: &abilities traits, actions, bonus_actions, reactions, legendary_actions, mythic_actions
    find: *types
    before: damage
    unless: if, when, whenever, unless, no, resistance, resistant, immunity, immune, vulnerability, vulnerable, subjected
  condition:
    label: Condition inflicted
    glossary: Inflicted by
    from: *abilities
    find: *conditions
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
  death_save:
    summary: What a character at 0 HP rolls as each of their turns starts.
    dice: d20
    outcomes: {Back up: 20, Success: 10-19, Failure: 2-9, Two failures: 1}
  recharge:
    summary: Whether a spent action comes back as its monster's turn starts.
    inputs: {lowest: {label: Lowest face, default: 5, min: 1, max: 6}}
    dice: d6
    outcomes: {Recharged: total >= lowest, Still spent: otherwise}

# Words that become a button wherever they are written. One that gives no bonus asks the reader for it.
wording:
  "{bonus:signed} to hit": {roll: attack}
  "Attack Roll: {bonus:signed}[ to hit]": {roll: attack}
  "Attack: {bonus:unsigned} to hit": {roll: attack}
  "Attack Roll: {bonus:unsigned}[ to hit]": {roll: attack}
  "DC {dc} {score:Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma|STR|DEX|CON|INT|WIS|CHA}[ {save:saving throw|save}]": {roll: check}
  "{score:Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma|STR|DEX|CON|INT|WIS|CHA} {save:Saving Throw|save}[:] DC {dc}": {roll: check}
  "{score:Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma|STR|DEX|CON|INT|WIS|CHA} DC {dc} {save:saving throw|save}": {roll: check}
  "{against:escape|spell save} DC {dc}": {roll: check}
  "Recharge {lowest}[-6]": {roll: recharge}

encounters:
  cost: xp
  label: Total XP
  values:
    XP for each character: cost / heroes
    Low up to: sum(low_xp(party.level))
    Moderate up to: sum(moderate_xp(party.level))
    High up to: sum(high_xp(party.level))
  party: {level: 1-20, earned: {label: XP earned, default: 0, min: 0, max: 1000000}}
  difficulty:
    Low: cost <= sum(low_xp(party.level))
    Moderate: cost <= sum(moderate_xp(party.level))
    High: cost <= sum(high_xp(party.level))
    Beyond high: otherwise
  reward: {earned: cost / heroes}

fight:
  initiative: {dice: d20 + (initiative otherwise modifiers.dex), shared: yes}
  each_turn: [actions, bonus actions]
  area: >-
    "each creature" in text or "each other" in text or "each enemy" in text or "each living" in text or "each non" in text
    or "each humanoid" in text or "every humanoid" in text or "everyone" in text or "all creatures" in text
    or "cone" in text or "emanation" in text or "radius" in text
  heroes: hp, ac, modifiers.dex
  counters:
    hp: {roll: hit_dice, out_if: not hero}
    temporary: {label: Temporary HP, start: 0}
    legendary: {label: Legendary actions, singular: Legendary action, start: "if(legendary_actions, legendary_uses otherwise 3, 0)", refill: turn}
    lair_legendary: {label: More in its lair, start: lair_legendary_uses - legendary_uses, when: lair_legendary_uses, refill: turn}
    resistance: {label: Legendary Resistance, start: legendary_resistances otherwise 0}
    lair_resistance: {label: Resistance in its lair, start: lair_resistances otherwise 0}
    lair: {label: Lair action, start: 1, when: lair_actions, refill: round, show: changed}
    hit_dice_left: {label: Hit dice, singular: Hit die, start: level, when: hit_die}
    successes: {label: Death saves made, for: heroes, start: 0, max: 3, show: changed}
    failures: {label: Death saves failed, for: heroes, start: 0, max: 3, show: changed}
    exhaustion: {for: everyone, start: 0, max: 6, show: changed}
  damage_types: >-
    acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder
  options:
    saved for half: no
    within 5 feet: '"melee" in text'
  damage:
    - {when: saved_for_half, becomes: damage / 2}
    - {label: Immunity, if_type_in: immunities, becomes: 0}
    - {label: Resistance, if_type_in: resistances, when: 'not "petrified" in conditions', becomes: damage / 2}
    - {label: Petrified, when: '"petrified" in conditions', becomes: damage / 2}
    - {label: Vulnerability, if_type_in: vulnerabilities, becomes: damage * 2}
    - take_from: temporary
    - take_from: hp
  # In a fight, the roll `check` is always a save.
  conditions:
    blinded:
      text: It fails a check that needs sight.
      rolls: {attack: {mode: disadvantage}}
      rolls_against: {attack: {mode: advantage}}
    burning: It takes 1d4 fire damage as each of its turns starts, until it is put out.
    charmed: It cannot attack or harm the charmer, who has advantage on social checks with it.
    concentrating: Damage calls for a CON save, and being incapacitated ends it.
    cursed: The curse does what its source says.
    deafened: It fails a check that needs hearing.
    exhaustion: {text: It has six levels and the sixth kills. What the others do depends on your edition., while: exhaustion > 0}
    frightened:
      text: It cannot move closer to the source. Its disadvantage, on ability checks too, holds only while it can see that.
      rolls: &hindered {attack: {mode: disadvantage}}
    grappled: {text: Its speed is 0., source: holds}
    invisible:
      rolls: {attack: {mode: advantage}}
      rolls_against: {attack: {mode: disadvantage}}
    paralyzed:
      text: It cannot move or speak.
      rolls: &helpless {check: {outcome: 'if(score in ("STR", "DEX"), "Failure", outcome)'}}
      rolls_against: &defenceless
        attack: {mode: advantage, outcome: 'if(outcome = "Hit" and within_5_feet, "Critical hit", outcome)'}
    petrified:
      text: It cannot move or speak, and it resists all damage.
      rolls: *helpless
      rolls_against: {attack: {mode: advantage}}
    poisoned: {text: Its ability checks have disadvantage too., rolls: *hindered}
    prone:
      text: Standing up costs half its speed.
      rolls: {attack: {mode: disadvantage}}
      rolls_against: {attack: {mode: 'if(within_5_feet, "advantage", "disadvantage")'}}
    restrained:
      text: Its speed is 0.
      rolls: {attack: {mode: disadvantage}, check: {mode: 'if(score = "DEX", "disadvantage", "normal")'}}
      rolls_against: {attack: {mode: advantage}}
    stunned: {rolls: *helpless, rolls_against: {attack: {mode: advantage}}}
    stable: {text: It makes no death saves until it takes damage.}
    unconscious: {while: hero and hp = 0, offered: yes, rolls: *helpless, rolls_against: *defenceless}
    incapacitated:
      text: It takes no actions, reactions or legendary actions.
      while: >-
        "paralyzed" in conditions or "petrified" in conditions or "stunned" in conditions or "unconscious" in conditions
      offered: yes
      bars: actions, bonus actions, reactions, legendary actions, mythic actions, lair actions
  immune_to_conditions: condition_immunities
  durations:
    save ends: {at: turn end, roll: check, with: {bonus: "save_bonus(score, saves, modifiers)", dc: dc}, Success: ends}
    until it takes damage: damage
    until its next turn starts: turn start
    until its next turn ends: {at: turn end, next: yes}
    until the source's next turn starts: {at: turn start, of: source}
    until the source's next turn ends: {at: turn end, of: source, next: yes}
  actions:
    - from: actions, bonus_actions, reactions
      uses: if(rest, 1, per_day)
      recharge: {roll: recharge, with: recharge, Recharged: refill}
    - from: legendary_actions
      when: '"this action again until the start of its next turn" in text'
      uses: 1
      refill: turn
      spend: {legendary: cost otherwise 1}
      off_turn: yes
      one_at_a_time: yes
    - from: legendary_actions, mythic_actions
      uses: if(rest, 1, per_day)
      spend: {legendary: cost otherwise 1}
      off_turn: yes
      one_at_a_time: yes
    - {from: traits, when: '"regeneration" in name', uses: 1, refill: turn}
    - from: traits
      when: (per_day or rest or recharge or "damage" in text or "saving throw" in text and "dc" in text) and not "legendary resistance" in name
      uses: if(rest, 1, per_day)
      recharge: {roll: recharge, with: recharge, Recharged: refill}
    - {from: lair_actions, spend: {lair: 1}}
    - name: Call for a save
      says: calls for a save
      for: everyone
      text: For a spell or anything else that its stat block does not spell out.
      save:
        roll: check
        name: &save_name DC {dc} {score} save
        ask:
          dc: &dc {label: DC, type: number, default: 13, min: 1}
          score: &score {label: Save, choices: [STR, DEX, CON, INT, WIS, CHA]}
          dice: {label: Damage, type: dice}
          damage_type: {label: Type, choices: [untyped, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]}
          half: &half {label: Half on a success, default: no}
        dice: dice
        type: if(damage_type = "untyped", nothing, damage_type)
        with: &saving {bonus: "save_bonus(score, target.saves, target.modifiers)", dc: dc}
        outcomes: &saved {Success: {damage: "if(half, damage / 2, 0)", lands: no}}
  attack:
    roll: attack
    with: {ac: target.ac}
    outcomes: {Critical hit: double dice, Miss: no damage}
    read:
      - "{mean} ({dice}) [{type} ]damage"
      - "{dice} {type} damage"
      - "{mean} ({dice}) [points of ][magical ][magic ][nonmagical ]{type} damage"
      - "{dice} [points of ][magical ][magic ][nonmagical ]{type} damage"
      - "{mean} ({dice}) {type} dmg"
      - "{dice} {type} dmg"
    read_after: "Hit:"
  save:
    roll: check
    name: *save_name
    ask: {dc: *dc, score: *score, half: *half}
    with: *saving
    outcomes: *saved
  # The phrases of both editions. A clause with any other words is quoted, and not played.
  words:
    save:
      - "[a ]DC {dc} {score} {_:saving throw|save}[ against {_:this magic|disease|poison}]"
      - "[a ]DC {dc} {_:word} or {_:word} {_:saving throw|save}[ ({_})]"
      - "[a ]{score} DC {dc} {_:saving throw|save}"
      - "{score} {_:Saving Throw|save}[:] DC {dc}[, {_}.]"
    failure: ["[First ]Failure:", taking, "on a {_:failure|failed save|failed one|failed saving throw}"]
    worse:
      - "Failure by {_:number} or More:"
      - if {_:the save|the saving throw|it|the target|a creature} fails[ the {_:save|saving throw}] by {_:number} or more
    success:
      - "Success:"
      - on a {_:success|successful save|successful one|successful saving throw}
      - if {_:the|a creature's|a target's} saving throw is successful
      - a {_:creature|target} that {_:succeeds on the saving throw|successfully saves}
    ticks:
      half: ["[only ]half[ {_:as much|the|that}][ damage][ only]", "[only ]half the {_:word} damage"]
    immune:
      - >-
        if {_:a creature's|a target's|the} {_:save|saving throw} is successful or the effect ends for it, {_:it|the target|the creature}
        is immune to {_:the|this} {self}'s {_} for[ the next] 24 hours
    immune_if_saved: ["is immune to {_:the|this} {self}'s {_} for[ the next] 24 hours"]
    gives: is, be, become, becomes, fall, falls, has the, have the, gains the, starts
    open_ended: prone, grappled, burning
    lasts:
      save ends:
        - >-
          {_:can repeat|can also repeat|repeats} the {_:saving throw|save} at the end of each of its turns, ending the
          {_:word}[ condition][ on itself] {_:on a success|with a successful save}
        - at the end of each of its turns, {_:the target|it} repeats the save, ending the effect on itself on a success
      until its next turn starts: ["until the start of {_:its|their|the target's|the creature's|that creature's} next turn"]
      until its next turn ends: ["until the end of {_:its|their|the target's|the creature's|that creature's} next turn"]
      until the source's next turn starts: ["until the start of [the ]{self}'s next turn", until the start of your next turn]
      until the source's next turn ends: ["until the end of [the ]{self}'s next turn", until the end of your next turn]
      until it takes damage:
        - "{_:this effect|the effect|which} ends[ early][ for {_:a creature|the target}] if {_:it|the creature|the target} takes[ any] damage"
      1 round: ["for {count} {_:round|rounds}"]
      10 rounds: ["for {_:a|one} minute", "for {count} {_:minute|minutes}", "after {count} {_:minute|minutes}, it succeeds automatically"]
      as written: ["for {count} {_:hour|hours|day|days}"]
    while:
      - until {_:this|the} {condition:grapple|poison|curse} ends
      - while {condition}[ in this way]
      - while it has the {condition} condition
      - for the same duration
    plus: plus, +, an extra, an additional
    or: or, alternatively
    if: if, unless, provided that, as long as
    skip:
      - "{_:the|a|that} {_:target|creature}"
      - "{_:the|a} {_:frightened|poisoned|paralyzed|charmed|stunned|blinded|restrained} {_:target|creature}"
      - "{_:it|also|take|takes|knocked|magically|condition|conditions|in addition|in melee|this effect lasts}"
      - "by {_:webbing|the webbing|webs}"
      - by the {self}
      - "{_:must make|must succeed on|must make on|makes}"
      - "if {_:the target|it} is {_:a creature|any creature},"
      - "{_:is subjected to the following effect|must make the following saving throw}"
      - "{_:isn't|is not} [knocked ]{_:prone|stunned|poisoned|blinded|frightened|restrained|paralyzed}"
      - &once_a_round "[Failure or Success: ]the {self} can't take this action again until the start of its next turn"
    quote:
      - (escape DC {_:number})[ from {_:one of|both|all} {_}{_:,|.}]
      - "[{_:is|be} ]{_:pushed|pulled|flung|thrown}[ up to] {_:number} {_:feet|ft.}[ straight][ away][ {_:from|toward} the {self}][ in a random direction]"
      - the {self} {_:pulls|pushes|moves} the target[ up to] {_:number} feet[ straight] {_:toward|away from} itself
      - "[the {self} ][can ][then ]{_:moves|move|flies|fly|swims} up to[ half] its[ {_:word}] speed[ without provoking opportunity attacks]"
      - "{_:its|the target's} speed {_:is halved|is reduced by|decreases by}[ {_:number} feet]"
      - the {self} can't {_:bite|constrict|grapple|use its} [{_:word} on ]another {_:target|creature}
      - the {self} has {_:word} {_:word}, each of which can grapple[ only] one {_:target|creature}
      - can't {_:regain hit points|take reactions|use reactions}
      - or {_:someone|another creature|a creature within 5 feet of it} {_:uses|takes} an action to {_:wake it|shake it awake}
      - if the target is a flammable object {_}.
      - "takes {_:number} ({_:dice}) {_:word} damage at the {_:start|end} of each of {_} turns"
      - if the {self} sees its reflection {_}.
      - of the type {_}.
      - to cast {_:word}[ {_:word}][ (level {_:number} version)][ on itself]
      - against {_:a|one} {_} it is grappling
    heals:
      - "{_:the target|one creature|a creature|one ally|an ally}[ {_:that|within|of} {_}][ magically] regains {dice} hit points"
      - "{_:the target|one creature|a creature|one ally|an ally}[ {_:that|within|of} {_}][ magically] regains {mean} ({dice}) hit points"
    regains:
      - "[the ]{self}[ magically] regains {dice} hit points"
      - "[the ]{self}[ magically] regains {mean} ({dice}) hit points"
      - you regain {dice} hit points
      - >-
        [the ]{self} regains {dice} hit points at the start of {_:its turn|each of its turns}[ if it has at least 1 hit
        point][ and {_}.]
    doubt: if, unless, until, while, when, whenever, for, only, except, instead, each, after
    matters: >-
      damage, hit points, advantage, disadvantage, bonus, penalty, AC, can't, attacks, becomes, gains, regains, loses,
      dies, automatically, concentration, each time, is knocked
    makes:
      verbs: makes, make, uses, use
      may: can make, can use, can also make, can also use
      counts: {a: 1, an: 1, one: 1, once: 1, two: 2, twice: 2, three: 3, three times: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8}
      sorts: attack, melee, ranged, weapon
      plurals: s, es
      mixed: in any combination
      once:
        - each[ one] with a different weapon
        - only one of which can be {new}.
      as_many: ["as many {new} as it has {old}."]
      replaces:
        - can replace {_:any attack|any of its attacks} with
        - can replace {count} {_:attack|attacks|of its attacks|of these attacks|of the attacks} with
        - can replace the {old} attack with
        - each of which it can replace with
        - can use {new} in place of any {old}.
      skip:
        - "{_:the|the creature|it|he|she|they|you|its|his|her|their|your|then|either|with|using|to|use of}"
        - "{_:if available|if it can|if able|(A)|(B)|(C)}"
        - *once_a_round
  overturn:
    - {roll: check, outcome: Failure, becomes: Success, spend: resistance}
    - {roll: check, outcome: Failure, becomes: Success, spend: lair_resistance}
  prompts:
    Lair action: {at: initiative, count: 20, when: lair, say: It may take one of its lair actions.}
    Take its lair's legendary action:
      {at: any time, when: lair_legendary and legendary = 0, lose: {lair_legendary: 1}, gain: {legendary: 1}}
    Concentration:
      at: damage
      for: everyone
      when: '"concentrating" in conditions and damage > 0 and not "incapacitated" in conditions'
      roll: check
      with: {bonus: 'save_bonus("CON", saves, modifiers)', dc: "max(10, damage / 2)"}
      Failure: {end: concentrating}
    Concentration ends:
      {at: change, for: everyone, when: '"concentrating" in conditions and "incapacitated" in conditions', end: concentrating}
    Massive damage: {at: damage, for: heroes, when: hp = 0 and left_over >= full.hp, out: Dead}
    Damage at 0 HP:
      at: damage
      for: heroes
      when: before.hp = 0 and damage > 0
      end: stable
      gain: {failures: 'if(outcome = "Critical hit", 2, 1)'}
    Death save:
      at: turn start
      for: heroes
      when: hp = 0 and not "stable" in conditions
      roll: death_save
      Back up: {gain: {hp: 1}}
      Success: {gain: {successes: 1}}
      Failure: {gain: {failures: 1}}
      Two failures: {gain: {failures: 2}}
    Dies: {at: change, for: everyone, when: failures = 3 or exhaustion = 6, out: Dead}
    Steadies: {at: change, for: heroes, when: successes = 3, condition: stable}
    Clears the counts:
      {at: change, for: heroes, when: (successes or failures) and (hp > 0 or "stable" in conditions), restore: "successes, failures"}
    Wakes: {at: change, for: heroes, when: hp > 0 and "stable" in conditions, end: stable}
    Spend a hit die:
      {at: rest, for: heroes, when: hit_dice_left and hp < full.hp, lose: {hit_dice_left: 1}, gain: {hp: hit_die + modifiers.con}}
    Long rest: {at: rest, for: heroes, restore: "hp, temporary, uses", gain: {hit_dice_left: "max(1, level / 2)"}, lose: {exhaustion: 1}}
  show: ac
