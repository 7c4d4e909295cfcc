system: opposition
kind: hero
name: Odo Bellwether
description: A shepherd in his grandfather's breastplate, who counts the party every hour.
scores: {grit: 11, quick: 8, wits: 10}
skills: {axes and clubs: 2, slings: 1, woodcraft: 2}
hp: 14
armor: 2
speed: 8
weapons:
  - {name: Iron crook, attribute: grit, skill: axes and clubs, damage: d10 crushing}
  - {name: Sling, attribute: quick, skill: slings, damage: d6 crushing, range: 20}
credit: Original to this project.
