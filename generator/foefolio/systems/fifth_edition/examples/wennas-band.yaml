# yaml-language-server: $schema=../../.foefolio/entry.schema.json
# An encounter names it with `party: wennas-band`.
system: fifth-edition
kind: party
name: Wenna's Band
heroes: [wenna]
