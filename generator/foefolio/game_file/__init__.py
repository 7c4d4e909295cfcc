"""What game.yaml declares, in place of schemas, templates and Python."""
