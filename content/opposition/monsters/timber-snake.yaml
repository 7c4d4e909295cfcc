system: opposition
kind: monster
name: Timber Snake
description: A fallen trunk lies across the path, with moss on its back and mushrooms on its side. One of the knotholes blinks.
difficulty: -1
attributes: {wits: -3, grit: -2, quick: +1}
threat: 3
hp: 28
armor: 2
speed: 8
tags: [beast, forest, ambusher]
vulnerabilities: [cold]
strengths:
  - While it lies still, only a Wits test tells it from a log.
  - Climbs as fast as it crawls.
weaknesses:
  - Cold makes it slow and stupid.
  - Can hold only one victim, and bares its soft belly to do it.
situations:
  - when: striking from hiding
    extra_threat: 2
    text: This lasts for the first round.
  - when: coiled around a victim
    difficulty: +2
attacks:
  - name: Splinter Fangs
    damage: d6 stabbing
    range: 4
  - name: Rolling Log
    damage: d4 crushing
    text: Sweeps the legs from under one target.
  - name: Coil
    damage: d8 crushing
    range: 4
    text: The target is held until they or a friend pass a Grit test.
  - name: Into the Canopy
    damage: d4 crushing
    text: Climbs 8 meters, dragging one target with it.
  - name: Wring
    damage: 3d6 crushing
    text: Squeezes the victim it holds. If it holds nobody, it uses Coil at this cost.
  - name: Timber!
    damage: 2d6 crushing
    text: Rears up and topples across everyone in an 8-meter line.
personality: Waits a month for one meal and wants only the one. Lets the leader step over it and takes whoever comes last.
carrying:
  - A bark-patterned skin, enough for d4 cloaks
  - A woodcutter's axe, undigested
notes: Open with Coil and Wring in the same round. After that, the fight is a rescue.
original: true
