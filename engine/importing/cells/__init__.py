"""Columns to values: context, comments and scores."""
