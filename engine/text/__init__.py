"""Normalising, words, clauses, word lists and duplicates."""
