"""A game with named formulas, calculations, switches and facts, and one of its beasts."""

GAME = """\
name: Wyrm
formulas:
  target(level, knack): 8 + level + knack
rolls:
  save: {inputs: {goal: number}, dice: d20, outcomes: {Made: total >= goal, Missed: otherwise}}
calculations:
  fall:
    inputs: {meters: {default: 3, min: 0}, padded: no}
    refuse: [{when: meters > 100, say: "Nobody survives {meters} meters.", rule: falling}]
    values: {Damage: "if(padded, meters / 4, meters / 2)"}
  dodge:
    inputs: {level: number}
    roll: save(target(level, 0))
    answer: {chance: 'pick(save(target(level, 0)), "Made")'}
  lash_out:
    inputs: {tricks: {each: {name: text}, optional: no}}
    roll: d(count(tricks))
    values: {trick: "pick(tricks, total)"}
    answer: {outcome: trick.name}
    steps: ["d{count(tricks)}: {total}, {trick.name}"]
kinds:
  beast:
    fields:
      level: number
      moods: {switched_by: name, each: {name: text, level: {optional: yes, min: 1}}}
      tricks:
        numbered: yes
        each:
          name: text
          knack: {default: 0, min: -1, max: 1}
          goal: {formula: "target(level, knack)", difference: knack}
          price: {formula: place * 2}
          harm: {type: damage, optional: yes}
    checks:
      - {for_each: tricks, when: price > level, warn: "{entry.name} cannot pay for {name}.", code: too-dear}
    facts:
      - {for_each: moods, label: "{name:capital}", say: "[It gains {level} levels.]"}
encounters:
  cost: level + sum(moods.level)
"""
BEAST = """\
system: own
kind: beast
name: Wyvern
level: 4
moods: [{name: angry, level: 2}, {name: calm}]
tricks: [{name: Bite, goal: 13, harm: 1D6 Acid damage}, {name: Sting}]
"""
