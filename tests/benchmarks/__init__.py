"""Commands that measure speed, each run as `python -m tests.benchmarks.NAME`."""
