"""Every feature's time beside the yardstick's, in one run: `python -m benchmarks.speed CORPORA`."""
