"""The games that come built in. Each registers through the `foefolio.systems` entry point."""
