"""Measurements that need the public corpora: `python -m benchmarks.NAME CORPORA`. Not installed."""
