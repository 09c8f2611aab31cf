"""Checks and measures `upgrade` on real version bumps."""
