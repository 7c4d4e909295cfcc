# A small game that works as it is. Change it into yours while `foefolio serve` runs: each save shows at once.
format: 1
name: My Game
summary: Roll a d20 and add a bonus, to reach a target.
accent: "#3b5b8c"

# Tables for formulas to look in, as in `bonus_by_level(level)`.
lookups:
  bonus_by_level: {1-2: 2, 3-5: 3, 6+: 4}

# What an entry can be. It starts with `system:` and this folder's name, and then `kind: monster`, `hero` or `item`.
kinds:
  monster:
    # In the order of the stat block. Every entry also has a name, a description, a picture and notes.
    fields:
      level: {type: number, min: 1, max: 10, filter: yes, column: yes, show: corner}
      hp: {label: HP, type: number, min: 1, example: 8, also: hit points, column: yes}
      armor: {type: number, default: 0, min: 0}
      # A formula fills a field in, and checks it if an author writes it. `roll` makes it a button.
      bonus: {formula: bonus_by_level(level), signed: yes, roll: check}
      # `each` makes a list. With `read`, an author can write each item on one line.
      attacks: &attacks
        each: {name: text, damage: dice, tags: words}
        read: "{name} ({damage}[, {tags}])"
        example: [Bite (d6)]
      abilities:
        each: {name: text, text: prose}
    # Mistakes that `foefolio check` looks for, in your own words.
    checks:
      - when: hp > 10 * level
        warn: "{hp} HP is a lot for level {level}."
        mend: Lower `hp`, or raise `level`.
    # How `foefolio import` knows a stat line in your notes. What is in [brackets] may be left out.
    read: "Level {level}, {hp} HP[, {armor} Armor], {attacks}"

  hero:
    role: hero # It gets a sheet to play from, and the game gains `kind: party`. Try `foefolio new hero NAME`.
    plural: Heroes
    fields:
      level: {type: number, min: 1, max: 10, default: 1, example: 1, show: corner}
      hp: {label: HP, type: number, min: 1, example: 12, also: hit points}
      armor: {type: number, default: 0, min: 0}
      bonus: {formula: bonus_by_level(level), signed: yes, roll: check}
      attacks: {<<: *attacks, example: [Sword (d8)]}

  item:
    role: other # It gets a page, a list and a card, but is not in the bestiary.
    fields:
      cost: {type: number, optional: yes, as: "{value} coins"}
      effect: prose

# Each roll gets a calculator with exact odds. The first outcome that holds is the result.
rolls:
  check:
    inputs: {bonus: 0, target: 12, advantage: no}
    dice: if(advantage, 2d20kh1, d20)
    total: natural + bonus
    outcomes:
      Critical: natural = 20
      Success: total >= target
      Failure: otherwise

# Words that become a button wherever they are written.
wording:
  "{bonus:signed} check": {roll: check}

# The tracker, the encounter builder and `kind: encounter`.
fight:
  order: sides # Or `free`, or in its place `initiative: d20 + bonus`.
  damage: # The steps that a hit takes, in order.
    - reduce_by: armor
    - take_from: hp
encounters:
  cost: level
  budget: 2 * heroes

# Who fights in a forecast where an encounter names no party. Try `foefolio forecast under-the-stairs`.
sample_party: the-lodgers
