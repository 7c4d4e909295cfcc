"""Writes the generated pages and files of a build, and puts the finished site in place."""
