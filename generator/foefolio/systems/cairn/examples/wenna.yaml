# yaml-language-server: $schema=../../.foefolio/entry.schema.json
# A Cairn hero. On a phone, this page is the player's sheet.
system: cairn
kind: hero
name: Wenna
hp: 4
str: 11
dex: 12
wil: 9
attacks:
  - {name: sword, damage: d8}
