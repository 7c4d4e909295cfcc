# An encounter names it with `party: the-lodgers`. It is also the `sample_party` of game.yaml.
system: my-game
kind: party
name: The Lodgers
heroes: [maud]
