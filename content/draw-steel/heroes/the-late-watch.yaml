system: draw-steel
kind: party
name: The Late Watch
description: Four who keep a small town safe after dark, and have followed goblin tracks to a stair.
heroes: [brannoch, isaude, pell, wren]
victories: 1
