system: opposition
kind: monster
name: Rocklug
description: A soft gray grub that wears a boulder as a crab wears a shell. Miners know it as the rock that was not there yesterday.
difficulty: +1
attributes: {grit: -4, quick: +3}
threat: 2
hp: 16
armor: 5
defense: 3
speed: 4
tags: [beast, cave, mountain, armored]
immunities: [fire]
vulnerabilities: [acid]
strengths:
  - Its shell is solid stone, and fire only warms it.
  - Feels footsteps through the ground.
weaknesses:
  - Vinegar and other acids soften the glue that holds its shell on.
  - Sticks its head out for the smell of iron.
situations:
  - when: uphill of its prey
    extra_threat: 1
  - when: feeding
    difficulty: +4
    text: Its head is out of the shell.
attacks:
  - name: Spit Gravel
    cost: 1
    damage: d6 crushing
    range: 8
  - name: Gnaw Iron
    cost: 1
    damage: d4 crushing
    text: Bites a piece out of something metal. It counts as feeding until the end of the round.
  - name: Shake the Roof
    cost: 2
    damage: d8 crushing
    burst: 5
    text: Slams its shell against the rock until stones fall.
  - name: Downhill Roll
    cost: 3
    damage: 3d6 crushing
    text: Rolls 20 meters down a slope, over everyone in the way. Climbing back takes it a long time.
personality: Wants your nails, your buckles and your sword. Has no interest in the rest of you.
carrying:
  - d6 nuggets of pure iron, in its gizzard
  - A rough gem in its shell, worth d10 × 10 ((coins))
notes: A puzzle more than a brawl, since small hits do nothing. It can afford Downhill Roll only from above, so start it at the top of the shaft.
original: true
