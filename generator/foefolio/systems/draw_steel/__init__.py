"""Draw Steel: power rolls, minion squads, captains and Malice."""
