"""Rebuilds the bundled model: `python -m training CORPORA`. Not installed."""
