"""Checks and measures `generate --differential`."""
