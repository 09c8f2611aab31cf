"""Checks of the product against independent sources of truth."""
