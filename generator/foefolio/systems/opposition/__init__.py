"""Opposition: a roll-under game whose monsters spend Threat."""
