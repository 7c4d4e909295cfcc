system: draw-steel
kind: party
name: The Late Watch
description: Five who keep a small town safe after dark, and have followed goblin tracks to a stair.
heroes: [brannoch, isaude, pell, wren, korva]
victories: 1
