system: opposition
kind: npc
name: Gilded Duelist
description: Settles other people's quarrels for a fee. The coat is worth more than your horse, and has never needed mending.
difficulty: -2
attributes: {quick: -3, wits: 0}
hp: 16
armor: 1
speed: 12
ap: 3
default_tn: 9
limit: 3
tags: [human, champion, city]
strengths:
  - Reads an opponent's school of fencing from a single pass.
weaknesses:
  - Never turns down a challenge made before witnesses.
  - Has only ever fought one person at a time.
situations:
  - when: attacked from two sides
    difficulty: 0
weapons:
  - name: Rapier
    attribute: quick
    skill: +2
    damage: d8 stabbing
  - name: Hooked parrying dagger
    attribute: quick
    damage: d4 stabbing
    free_gambit: true
    text: Made to catch a blade and twist it out of the hand.
personality: Bored until someone lands a hit, then delighted. Always accepts a surrender, and keeps the sword.
carrying:
  - d6 × 20 ((coins))
  - d4 letters of challenge, with the names left blank
original: true
