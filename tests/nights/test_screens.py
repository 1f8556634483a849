from dataclasses import replace

import pytest
from simcord.components import validate_components, walk_components

from bot.delivery.api.payloads import lay_out
from bot.nights.night import MOST_PLAYERS, Player
from bot.nights.screens.calls import night_calls
from tests.nights.gallery import night_gallery, night_of

COMPONENTS_V2 = 1 << 15
CHANNEL = 10**19 - 1
AWKWARD = ["_" * 32] * 4


@pytest.mark.parametrize("people", [4, 8, 31, MOST_PLAYERS])
def test_every_screen_is_within_discords_limits_and_the_nights_has_five_lines(people):
    for kind, screen in night_gallery(AWKWARD, CHANNEL, 2e9, people).items():
        components = lay_out(screen)[0].to_components()
        validate_components(components, flags=COMPONENTS_V2)
        texts = [part["content"] for part in walk_components(components) if "content" in part]
        assert len("".join(texts)) <= 4000, kind
        if kind in ("new", "on", "one-table", "final", "last-games", "champion"):
            assert len("\n".join(texts).splitlines()) <= 5, kind


def test_a_full_house_is_called_in_notes_that_discord_takes():
    night = night_of(AWKWARD, MOST_PLAYERS, CHANNEL, 2e9)
    players = [Player(CHANNEL - one.user, "") for one in night.players]
    notes = night_calls(replace(night, players=players, rounds_played=0)).values()
    assert all(len(note.text) <= 2000 and len(note.pings) <= 100 for note in notes)
    assert len({user for note in notes for user in note.pings}) == MOST_PLAYERS
