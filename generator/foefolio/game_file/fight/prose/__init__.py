"""Compiles what an action says in words into its ways, with the phrases under `fight.words`."""
