"""The bundled model: sentiment, aspects, suggestions, alerts and their evidence."""

from engine.reading.reader import Reader, load_reader

__all__ = ["Reader", "load_reader"]
