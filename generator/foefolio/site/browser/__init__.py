"""The files that a browser loads: scripts, styles, fonts, the engine and third-party files."""
