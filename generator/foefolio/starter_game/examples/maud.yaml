# On a phone, a hero's page is the player's sheet.
system: my-game
kind: hero
name: Maud
level: 1
hp: 12
armor: 1
attacks:
  - {name: Poker, damage: d8}
