system: fifth-edition
kind: party
name: The Night Shift
description: The foundry town's night watch, or the four of it who came when the bell did not ring.
heroes: [dagna-holt, ferrin-ashby, ilse-marrow, tobit-quill]
credit: Original to this project.
