system: opposition
kind: party
name: The Toll Dodgers
description: Five travellers who met under the same bridge, avoiding the same toll.
heroes: [hesper-mudlark, odo-bellwether, pim-quickthorn, sister-vey, tam-ferrule]
credit: Original to this project.
