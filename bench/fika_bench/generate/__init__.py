"""Measures how many call sites `generate` proves on the corpus."""
