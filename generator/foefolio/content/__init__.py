"""Loading, validating and linking what authors write."""
