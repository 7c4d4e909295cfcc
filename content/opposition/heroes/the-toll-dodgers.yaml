system: opposition
kind: party
name: The Toll Dodgers
description: Four travellers who met under the same bridge, avoiding the same toll.
heroes: [hesper-mudlark, odo-bellwether, pim-quickthorn, sister-vey]
credit: Original to this project.
