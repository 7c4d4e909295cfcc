"""The JSON that a site publishes. The workshop makes the same for a reader's own entries."""
