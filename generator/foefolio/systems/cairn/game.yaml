format: 1
name: Cairn
summary: Attacks always hit, and damage past HP comes off STR.
sample_party: the-gleaners
notice: Cairn is by Yochai Gal (cairnrpg.com), and its text is licensed under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/).
accent: "#4a6134"

# What an entry can be, with its fields in the order of the stat block.
kinds:
  monster:
    fields:
      hp: {label: HP, type: number, min: 0, also: hit protection, filter: yes, column: yes}
      armor: {type: number, default: 0, min: 0, max: 3, also: armour, filter: yes, column: yes}
      str: {label: STR, type: number, min: 0, also: strength, roll: save}
      dex: {label: DEX, type: number, min: 0, also: dexterity, roll: save}
      wil: {label: WIL, type: number, min: 0, also: willpower, roll: save}
      attacks: &attacks
        help: Each is a line such as `claws (d8+d8)` or `breath (d6, blast)`.
        each: {name: text, damage: dice, tags: words, alternative: {label: or, type: yes-no}}
        read:
          - "{name} ({damage:dice}) ({tags})"
          - "{name} ({damage}[, {tags}])"
          - "{name} ({damage:dice} {tags:blast|bulky})"
          - "{name} ({damage:die} {tags})"
          - "{name} ({damage:dice} {tags})"
        show: line
      detachment: {type: yes-no, help: Whether it is a large group that fights as one., show: keywords, filter: yes}
      abilities: {each: prose, help: "What it does and how it behaves, a line for each."}
    summary: "{hp} HP, {armor} Armor"
    # `foefolio import` puts the lines below a stat line here. Converters leave out a score that is 10.
    rest: abilities
    import:
      assume: {str: 10, dex: 10, wil: 10}
      labels: {attacks: attack, abilities: special}

  hero:
    role: hero
    plural: Heroes
    fields:
      background: {type: text, show: keywords}
      hp: {label: HP, type: number, min: 1, example: 4, also: hit protection}
      armor: {type: number, default: 0, min: 0, max: 3, also: armour}
      str: {label: STR, type: number, min: 1, example: 10, also: strength, roll: save}
      dex: {label: DEX, type: number, min: 1, example: 10, also: dexterity, roll: save}
      wil: {label: WIL, type: number, min: 1, example: 10, also: willpower, roll: save}
      attacks: {<<: *attacks, example: [sword (d8)]}
      inventory: {each: text, show: line}
      abilities: {each: prose, help: "What their background lets them do, a line for each."}
    summary: "{hp} HP, {armor} Armor"

  item:
    role: other
    fields:
      damage: {type: dice, optional: yes}
      armor: {type: number, optional: yes, min: 1, max: 3}
      uses: {type: number, optional: yes, min: 1}
      cost: {type: number, optional: yes, min: 0, as: "{value} gp"}
      tags: {type: words, help: "Such as petty, bulky or blast.", show: keywords}
      effect: prose
      recharge: {type: prose, help: What gives a relic its uses back., show: line}

# A filter that the bestiary shares with other games. A field with `filter: yes` is one more.
filters:
  condition:
    label: Condition inflicted
    glossary: Inflicted by
    from: abilities
    find: deprived, paralyzed, delirious
    unless: if, when, while, not, can't, cannot, immune

# Each roll gets a calculator with exact odds. The first outcome that holds is the result.
rolls:
  save:
    summary: A d20 at or under an attribute, with its chance and the roll.
    inputs: {value: {label: Attribute, min: 0}}
    dice: d20
    outcomes:
      Success: natural = 1 or (natural < 20 and total <= value)
      Failure: otherwise
  damage:
    summary: What an attack takes off, once Armor is counted.
    inputs:
      weapon: {choices: [d4, d6, d8, d10, d12], default: d6}
      second: {label: Second weapon, choices: [none, d4, d6, d8, d10, d12]}
      attack: [normal, impaired, enhanced]
      armor: 0-3
    dice: if(attack = "impaired", d4, if(attack = "enhanced", d12, if(second = "none", weapon, max(weapon, second))))
    total: max(0, natural - armor)
  reaction:
    summary: How strangers take to the party, when that is in doubt.
    dice: 2d6
    outcomes: {Hostile: 2, Wary: 3-5, Curious: 6-8, Kind: 9-11, Helpful: 12}

# Words that become a button wherever they are written.
wording:
  "{a:die}+{b:die}": max(a, b)

fight:
  order: sides
  options: impaired, enhanced, blast, ignores armor
  damage:
    - {reduce_by: armor, when: not ignores_armor}
    - take_from: hp
    - {take_from: str, then: {roll: save, with: str, Failure: {out: Critical damage, unless_mentioned: critical damage}}}
  direct: str, dex, wil
  counters:
    dex: {at_zero: paralyzed}
    wil: {at_zero: delirious}
  conditions: deprived, paralyzed, delirious
  attack:
    # A detachment's attacks on one creature are enhanced blasts. Those on it are impaired, unless they are blasts.
    dice: >-
      if(impaired or (target.detachment and not detachment and not blast), d4,
      if(enhanced or (detachment and not target.detachment), d12, damage))
    several_targets: blast or (detachment and not target.detachment)
    each_target: yes
    keep_highest: yes
    hero_dice: d6, d8, d10, d12, d4
  prompts:
    DEX save to act: {at: fight start, for: heroes, roll: save, with: dex, Failure: loses turn}
    Morale: {at: [first loss, half lost], roll: save, with: wil, Failure: flees}
    Morale alone: {at: damage, when: foes = 1 and hp = 0, once: yes, roll: save, with: wil, Failure: flees}
    Scar:
      at: damage
      for: heroes
      when: hp = 0 and damage > 0 and damage = before.hp
      say: Read entry {damage} of the Scars table.
    Short rest: {at: rest, for: heroes, when: 'not "deprived" in conditions', restore: hp}
    A week's rest: {at: rest, for: heroes, when: 'not "deprived" in conditions', restore: all}
  show: armor, detachment
