"""Finds a server's time zone by name, and reads its clock. A server with no zone has UTC."""

import re
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from anyascii import anyascii
from babel import Locale
from babel.core import get_global

from bot.engine.refusal import Refusal

_LONGEST_TEXT = 100


def local_time(at: float, zone: str | None) -> datetime:
    return datetime.fromtimestamp(at, ZoneInfo(zone) if zone else UTC)


def day_of(at: float, zone: str | None) -> int:
    """Returns a time's date, as an ordinal."""
    return local_time(at, zone).toordinal()


def end_of_day(day: int, zone: str | None) -> float:
    return datetime.fromordinal(day + 1).replace(tzinfo=ZoneInfo(zone) if zone else UTC).timestamp()


def moments_of(wall_time: datetime) -> list[float]:
    """Returns the moments at which a zone's clocks show a time: none or two when they change."""
    first, second = (wall_time.replace(fold=fold).timestamp() for fold in (0, 1))
    return [] if first > second else sorted({first, second})


def city_of(zone: str | None) -> str | None:
    """Returns `New York` for `America/New_York`, and None for UTC."""
    return zone.rpartition("/")[2].replace("_", " ") if zone and "/" in zone else None


def zones_like(text: str) -> list[str]:
    """Returns the zones that have the text in their names, or else those spelled most like it."""
    part = _plain(text)
    return [zone for name, zone in _zones().items() if part in name] or _nearest(part)


def zone_named(text: str) -> str:
    """Returns `Europe/Istanbul`, also for `İSTANBUL`. Raises `Refusal`, with suggestions."""
    name = _plain(text)
    if name in _zones():
        return _zones()[name]
    found = [zone for full, zone in _zones().items() if full.endswith(f"/{name}")]
    found = found or _in_country(name)
    # A city can have an old name for its zone beside today's.
    samples = (datetime(2030, month, 1) for month in (1, 7))
    offsets = [{ZoneInfo(zone).utcoffset(day) for zone in found} for day in samples]
    if any(len(one) != 1 for one in offsets):
        raise Refusal("unknown_zone", text=text, suggestions=found[:3] or _nearest(name))
    return found[-1]


def _in_country(name: str) -> list[str]:
    countries = {_plain(country): code for code, country in Locale("en").territories.items()}
    zones = get_global("territory_zones").get(countries.get(name, ""), ())
    return [zone for zone in zones if _plain(zone) in _zones()]


def _nearest(name: str) -> list[str]:
    """Returns up to three zones whose cities are spelled like this one, the nearest first."""
    cities = {full.rpartition("/")[2]: zone for full, zone in _zones().items()}
    return [cities[city] for city in get_close_matches(name.rpartition("/")[2], cities, cutoff=0.8)]


def _plain(text: str) -> str:
    """Returns a name in small Latin letters, with no accents, spaces or punctuation but `/`."""
    return re.sub(r"[^a-z0-9/]", "", anyascii(text[:_LONGEST_TEXT]).lower())


@cache
def _zones() -> dict[str, str]:
    """Lists only places. `Etc/GMT+2` is two hours behind, and `EST` ignores the summer."""
    places = (one for one in available_timezones() if "/" in one and not one.startswith("Etc/"))
    return {_plain(zone): zone for zone in sorted({*places, "UTC"})}
