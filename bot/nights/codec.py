"""Nights to and from what storage keeps."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.nights.night import Night
from bot.nights.scoring import standings
from bot.nights.seasons import Tally
from bot.nights.store import SavedNight
from bot.nights.times import season_of

_NIGHT = TypeAdapter(Night)


def load(saved: SavedNight) -> Night:
    """Raises `ValueError` for what is no night."""
    return replace(_NIGHT.validate_json(saved.snapshot), id=saved.id)


def dump(night: Night) -> SavedNight:
    snapshot = _NIGHT.dump_json(night, exclude_defaults=True).decode()
    return SavedNight(night.id, night.guild, snapshot)


def tallies(night: Night) -> list[Tally]:
    return [
        Tally(place, one.user, one.name, one.handle, one.points, one.firsts, one.games)
        for place, one in standings(night)
    ]


def season(night: Night) -> str:
    return season_of(night.starts_at, night.zone)
