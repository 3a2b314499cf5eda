"""The one kind of error that users see."""


class PingjiaoError(Exception):
    """A failure told in Chinese: what it concerns, the cause and the remedy."""
