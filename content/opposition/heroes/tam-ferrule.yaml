system: opposition
kind: hero
name: Tam Ferrule
description: The toll-keeper's own clerk, who left with the office crossbow.
scores: {grit: 9, quick: 12, wits: 8}
skills: {crossbows: 3, reckoning: 2}
hp: 13
armor: 1
speed: 10
weapons:
  - {name: Crossbow, attribute: quick, skill: crossbows, damage: d10 stabbing, range: 30}
credit: Original to this project.
