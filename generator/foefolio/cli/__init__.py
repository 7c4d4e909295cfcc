"""The `foefolio` command."""
