"""Import and export: finding, detecting and writing files. `formats` says what a game brings to it."""
