system: opposition
kind: monster
name: Giant Banana Slug
description: Six meters of bright yellow patience. The forest behind it shines, and has no leaves.
difficulty: +2
attributes: {quick: +4, grit: -2}
threat: 3
hp: 45
armor: 0
defense: 3
speed: 3
tags: [beast, forest, slime]
immunities: [poison]
vulnerabilities: [salt]
strengths:
  - Crawls up walls and across ceilings.
  - Anyone who steps in its slime tests Quick or falls.
weaknesses:
  - Will not cross a line of salt or ash.
  - Sees only light and shadow.
situations:
  - when: in rain or fog
    extra_threat: 1
  - when: salted
    difficulty: +4
    text: It shrivels, and leaves no more slime.
attacks:
  - name: Rasping Tongue
    damage: d6 slashing
    text: Files through cloth, leather and rope.
  - name: Slime Slick
    range: 10
    burst: 2
    text: Coats the ground in slime for the rest of the fight.
  - name: Numbing Spit
    damage: d6 poison
    range: 10
    text: The target's fingers go dead, and they drop what they hold.
  - name: Glue Fast
    damage: d8 acid
    text: One of the target's weapons sticks in its flank. Pulling it free takes a Grit test.
  - name: Roll Over
    damage: 2d8 crushing
    text: The target is pinned beneath it until it moves or they pass a Grit test.
  - name: Flood of Froth
    damage: 2d4 acid
    burst: 4
    text: The whole burst is left covered in slime.
personality: Bears no malice. It is going to the orchard, and you are on the way.
carrying:
  - d6 flasks of numbing slime, prized by tooth-pullers
  - d4 weapons, stuck to its back
notes: Anyone can walk away from it, so give the characters something to defend. Lay slime early and let the safe ground shrink.
original: true
