"""The `draw-steel.*` operations: requests in, answers out. The rules themselves live one folder up."""
