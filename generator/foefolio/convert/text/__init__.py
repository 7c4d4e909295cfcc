"""Reads stat blocks in text, for every game: as clean lines, labels, passages and the items of lists."""
