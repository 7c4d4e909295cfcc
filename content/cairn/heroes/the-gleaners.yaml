system: cairn
kind: party
name: The Gleaners
description: The harvest failed, so they went to see what the wood had to spare.
heroes: [bettany-sloe, corm, wick-tansy]
credit: Original to this project.
