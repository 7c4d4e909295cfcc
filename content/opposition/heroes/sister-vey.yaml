system: opposition
kind: hero
name: Sister Vey
description: She tended a lighthouse until it told her to go inland.
scores: {grit: 8, quick: 9, wits: 12}
skills: {lamp lore: 3, astrology: 2}
hp: 12
armor: 1
speed: 10
weapons:
  - {name: Lamp pole, attribute: grit, damage: d4 crushing}
spells:
  - {name: Beacon flare, attribute: wits, skill: lamp lore, damage: d10 fire, range: 15}
credit: Original to this project.
