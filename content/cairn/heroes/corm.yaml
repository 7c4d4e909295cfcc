system: cairn
kind: hero
name: Corm
description: Says little, and smells of the marsh.
background: Eel catcher
hp: 4
str: 10
dex: 14
wil: 8
attacks:
  - eel spear (d6)
  - sling (d6)
inventory: [Wicker trap, Lantern, Rations]
credit: Original to this project.
