"""A quicker `dataclasses.replace`, which would otherwise be most of the cost of a move.

It copies the instance's dictionary without running `__init__`, so it suits a frozen dataclass that
has neither slots nor a `__post_init__`.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # Type checkers know the original, and check each field's name and type at every call.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        fields = value.__dict__ | changes
        if len(fields) != len(value.__dict__):
            raise TypeError(f"no such field: {', '.join(changes.keys() - value.__dict__.keys())}")
        copy = object.__new__(type(value))
        object.__setattr__(copy, "__dict__", fields)
        return copy
