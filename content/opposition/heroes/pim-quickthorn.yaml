system: opposition
kind: hero
name: Pim Quickthorn
description: A poacher, retired as often as caught.
scores: {grit: 8, quick: 12, wits: 9}
skills: {bows: 3, sneaking: 2}
hp: 13
armor: 1
speed: 12
weapons:
  - {name: Longbow, attribute: quick, skill: bows, damage: d10 stabbing, range: 30}
  - {name: Skinning knife, attribute: quick, damage: d4 slashing}
credit: Original to this project.
