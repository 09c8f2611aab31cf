"""Checks and measures `reduce` on seeded faults."""
