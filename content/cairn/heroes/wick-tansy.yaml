system: cairn
kind: hero
name: Wick Tansy
description: Tells the bees everything, and sometimes they answer.
background: Beekeeper
hp: 3
str: 8
dex: 11
wil: 15
attacks: honey knife (d6)
inventory: [Smoke pot, Jar of honey, Rations]
abilities:
  - A swarm leaves Wick alone unless it is harmed.
credit: Original to this project.
