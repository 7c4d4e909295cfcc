"""The site as each audience may see it."""
