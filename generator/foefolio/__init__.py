"""Foefolio: a compiler for tabletop rules references."""
