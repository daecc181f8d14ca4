"""Benchmarks. Run one with `python -m aqre_tools.bench NAME`."""
