system: cairn
kind: hero
name: Bettany Sloe
description: She has laid every hedge in the parish, and this one is not hers.
background: Hedge-layer
hp: 5
armor: 1
str: 13
dex: 10
wil: 9
attacks: billhook (d8)
inventory: [Leather jerkin, Thick gloves, Rations]
credit: Original to this project.
