"""The safety, precision and speed of `select`."""
