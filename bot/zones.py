"""Finds a server's time zone by name, and reads its clock. A server with no zone has UTC."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.engine.refusal import Refusal

_LONGEST_TEXT = 100


def local_time(at: float, zone: str | None) -> datetime:
    return datetime.fromtimestamp(at, ZoneInfo(zone) if zone else UTC)


def day_of(at: float, zone: str | None) -> int:
    """Returns a time's date, as an ordinal."""
    return local_time(at, zone).toordinal()


def end_of_day(day: int, zone: str | None) -> float:
    return datetime.fromordinal(day + 1).replace(tzinfo=ZoneInfo(zone) if zone else UTC).timestamp()


def zones_like(text: str) -> list[str]:
    start = _plain(text)
    return [zone for name, zone in _zones().items() if start in name]


def zone_named(text: str) -> str:
    """Returns `Europe/Helsinki`, also for `helsinki`. Raises `Refusal`."""
    name = _plain(text)
    if name in _zones():
        return _zones()[name]
    found = [zone for full, zone in _zones().items() if full.endswith(f"/{name}")]
    # A city can have an old name for its zone beside today's.
    samples = (datetime(2030, month, 1) for month in (1, 7))
    offsets = [{ZoneInfo(zone).utcoffset(day) for zone in found} for day in samples]
    if any(len(one) != 1 for one in offsets):
        raise Refusal("unknown_zone", text=text)
    return found[-1]


def _plain(text: str) -> str:
    return "_".join(text[:_LONGEST_TEXT].casefold().split())


@cache
def _zones() -> dict[str, str]:
    """Lists only places. `Etc/GMT+2` is two hours behind, and `EST` ignores the summer."""
    places = (one for one in available_timezones() if "/" in one and not one.startswith("Etc/"))
    return {zone.casefold(): zone for zone in sorted({*places, "UTC"})}
