system: opposition
kind: monster
name: Tentacled Quigling
description: Picture a frog too big for a barn door, then give its back four tentacles.
difficulty: -2
attributes: {quick: +2, wits: +4, grit: -4}
threat: 4
hp: 35
armor: 3
speed: 10
tags: [beast, swamp, water]
vulnerabilities: [fire]
strengths:
  - Breathes water.
  - Jumps straight up as far as its Speed.
  - Whatever its tentacles touch, sticks.
weaknesses:
  - Nothing ever fills it.
  - It dreads flame, with reason.
situations:
  - when: in the water
    extra_threat: 1
attacks:
  - name: Sticky Tongue
    damage: d4 crushing
    range: 10
    text: Reels the target in to the Quigling's mouth.
  - name: Deafening Croak
    burst: 10
    text: Everyone in the burst tests Grit. Those who fail have disadvantage on their next test.
  - name: Crushing Tentacles
    damage: 2d6 crushing
    range: 4
    text: The target is stuck fast until they pass a Grit test.
  - name: Thundering Leap
    damage: d8 crushing
    range: 10
    burst: 2
    text: It lands among its prey and knocks them off their feet.
  - name: Swallow Whole
    damage: 2d8 acid
    text: Gulps down a target beside it, who takes d4 acid each round. They come back up when they pass a Grit test, or when fire hurts it.
  - name: Tentacle Rampage
    damage: 2d6 crushing
    range: 4
    text: Batters up to four targets, one to a tentacle.
personality: Its one word is a belch that rattles teeth. It goes for the biggest meal in sight, insects and slimes first.
carrying:
  - Enough quigling adhesive to fill a barrel
  - d100 ((coins)), swallowed
credit: The game names these six attacks. Their damage, reach and effects are this project's invention.
