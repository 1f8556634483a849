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
    _new, _set = object.__new__, object.__setattr__

    def replace(value, /, **changes):
        before = value.__dict__
        after = before | changes
        if len(after) != len(before):
            raise TypeError(f"no such field: {', '.join(after.keys() - before.keys())}")
        copy = _new(type(value))
        _set(copy, "__dict__", after)
        return copy
