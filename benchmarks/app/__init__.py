"""Running the app, for the benchmarks and the browser tests."""
