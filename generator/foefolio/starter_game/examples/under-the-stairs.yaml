# To see how it is likely to go, run `foefolio forecast under-the-stairs`.
system: my-game
kind: encounter
name: Under the Stairs
party: the-lodgers
groups:
  - members:
      - {creature: cellar-lurker}
