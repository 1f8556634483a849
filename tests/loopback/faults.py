"""Failures injected into REST calls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from .errors import ApiError, invalid
from .limits import RateLimited
from .request import Request

Condition = Callable[[Request], bool]


@dataclass(eq=False)
class Fault:
    method: str
    path: str
    times: int | None
    after: bool
    error: ApiError | None = None
    resets: bool = False
    delay: float = 0.0
    hits: int = 0
    conditions: Sequence[Condition] = ()

    def strikes(self, method: str, path: str, request: Request) -> bool:
        return (
            self.hits != self.times
            and fnmatchcase(method, self.method)
            and fnmatchcase(path, self.path)
            and all(condition(request) for condition in self.conditions)
        )

    def lift(self) -> None:
        self.times = self.hits


class Faults:
    """Each method takes glob patterns for the method and the path, and returns its Fault.

    `times=None` lasts until `lift`. With `after=True` the call takes effect first.
    """

    def __init__(self) -> None:
        self._faults: list[Fault] = []

    def fail(
        self,
        method: str,
        path: str,
        *,
        status: int | None = None,
        code: int = 0,
        retry_after: float = 0.1,
        is_global: bool = False,
        times: int | None = 1,
        after: bool = False,
        when: Condition | Sequence[Condition] = (),
        field: str = "components",
    ) -> Fault:
        """Answer with an error the calls that meet every condition in `when`.

        `retry_after` and `is_global` are for a 429, and `field` is what a 50035 names.
        """
        error = invalid(field, "Invalid.") if code == 50035 else ApiError(code, status=status)
        if error.status == 429:
            error = RateLimited(retry_after, is_global=is_global, code=code)
        conditions = [when] if callable(when) else when
        return self._add(Fault(method, path, times, after, error=error, conditions=conditions))

    def reset(self, method: str, path: str, *, times: int | None = 1, after: bool = False) -> Fault:
        """Reset the connection. aiohttp may repeat a GET, PUT or DELETE once by itself."""
        return self._add(Fault(method, path, times, after, resets=True))

    def slow(
        self,
        method: str,
        path: str,
        seconds: float,
        *,
        times: int | None = 1,
        after: bool = False,
        when: Sequence[Condition] = (),
    ) -> Fault:
        return self._add(Fault(method, path, times, after, delay=seconds, conditions=when))

    def clear(self) -> None:
        self._faults.clear()

    def take(self, method: str, path: str, request: Request) -> Fault | None:
        """The oldest fault that this call sets off."""
        for fault in self._faults:
            if fault.strikes(method, path, request):
                fault.hits += 1
                return fault
        return None

    def _add(self, fault: Fault) -> Fault:
        self._faults.append(fault)
        return fault
