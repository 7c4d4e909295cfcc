# yaml-language-server: $schema=../../.foefolio/entry.schema.json
# An Opposition hero, with final numbers. On a phone, this page is the player's sheet.
system: opposition
kind: hero
name: Wenna
scores: {grit: 11, quick: 10, wits: 9}
skills: {blades: 2}
hp: 12
weapons:
  - {name: Sword, attribute: grit, skill: blades, damage: d8 slashing}
