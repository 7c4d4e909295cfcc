"""The requests that every site answers, whatever its games, and the tables of their outcomes."""
