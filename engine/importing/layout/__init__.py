"""Grids to tables: headers, and what surrounds them."""
