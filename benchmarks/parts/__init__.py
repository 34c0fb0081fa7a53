"""Each module here is a part of the benchmark. It offers `run(seed)`, which yields `timing.Result`s."""
