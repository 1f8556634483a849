from dataclasses import replace

import pytest
from simcord.components import validate_components, walk_components

from bot.delivery.api.payloads import lay_out
from bot.nights.night import MOST_PLAYERS, Phase
from bot.nights.screens.champion import night_calls
from tests.nights.gallery import night_gallery, night_of

COMPONENTS_V2 = 1 << 15
CHANNEL = 10**19 - 1
AWKWARD = ["_" * 32]


@pytest.mark.parametrize(("people", "tables"), [(11, 3), (20, 3), (32, 5), (MOST_PLAYERS, 99)])
def test_every_screen_is_within_discords_limits_and_links_each_table(people, tables):
    for kind, screen in night_gallery(AWKWARD, CHANNEL, 2e9, people, tables).items():
        components = lay_out(screen)[0].to_components()
        validate_components(components, flags=COMPONENTS_V2)
        text = "\n".join(part.get("content", "") for part in walk_components(components))
        assert len(text) <= 4000, kind
        assert kind != "on" or text.count(f"<#{CHANNEL}>") == tables


def test_a_full_house_is_called_in_notes_that_discord_takes():
    night = night_of(AWKWARD, MOST_PLAYERS, 1, CHANNEL, 2e9)
    players = [replace(one, user=CHANNEL - one.user, early=True) for one in night.players]
    for phase, called in ((Phase.ON, MOST_PLAYERS), (Phase.OVER, MOST_PLAYERS - 1)):
        notes = night_calls(replace(night, players=players, phase=phase)).values()
        assert all(len(note.text) <= 2000 and len(note.pings) <= 100 for note in notes)
        assert len({user for note in notes for user in note.pings}) == called
