"""How a command says that it cannot go on."""


class Failure(Exception):
    """One clear line for standard error, in place of a traceback."""
