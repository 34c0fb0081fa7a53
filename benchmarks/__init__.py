"""Time Splitlens against its peers: `python -m benchmarks [PART…]`."""
