"""The corpus, the independent checks and the benchmarks of fika-api-finder."""
