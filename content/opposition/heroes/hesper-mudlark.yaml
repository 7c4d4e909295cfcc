system: opposition
kind: hero
name: Hesper Mudlark
description: A ferrywoman whose ferry sank. She kept the boathook.
scores: {grit: 12, quick: 9, wits: 8}
skills: {polearms: 3, boating: 2}
hp: 15
armor: 1
speed: 10
weapons:
  - {name: Boathook, attribute: grit, skill: polearms, damage: d10 stabbing}
carrying:
  - Twenty meters of tarred rope
credit: Original to this project.
