"""What every game's tracker and encounter builder share. See docs/fights.md."""
