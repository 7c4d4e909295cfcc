"""The Opposition's stat blocks as text."""

from foefolio.convert.formats import Formats

FORMATS = Formats()
