"""No hand leaks, and names stay text."""

import json
import logging
import re

import pytest

from bot.engine.cards import card_name
from bot.ui.controls import spell
from tests.players import by_taps, play_out

CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]|JK")


def known_to_all(table):
    """Every card that the channel has been shown and may still be looking at."""
    board = table.game.board(table.state)
    cards = [card for event in table.recent for card in event.cards]
    if table.game_key == "leader":
        cards += board.pile
    elif table.game_key == "valepaska":
        cards += board.reveal.cards if board.reveal else ()
    else:
        cards += (board.turned, *board.discards)
        for shown in board.shown:
            cards += (
                *shown.layout.loose,
                *(card for group in shown.layout.groups for card in group),
            )
    return set(cards)


def cards_in(seen):
    stored = seen.stored
    whole = json.dumps([stored.content, stored.components, stored.attachments], ensure_ascii=False)
    ids = " ".join(one.get("custom_id", "").split(":")[-1] for one in seen.parts(2, 3))
    return set(CARD.findall(whole)), set(re.findall(r"(?:10|[2-9AJQK])[cdhs]", ids))


@pytest.mark.parametrize("game", ["leader", "valepaska", "burnout"])
async def test_no_hidden_card_reaches_the_channel_another_player_or_the_log(night, game, caplog):
    caplog.set_level(logging.DEBUG)
    night.bob.close_dms()
    players = await night.deal(game, 3, preset="quick")
    await night.bob.slash("hand")
    checked, seen_by = 0, [set() for _ in players]

    def check(seen, allowed):
        named, spelled = cards_in(seen)
        assert named <= set(map(card_name, allowed)), seen
        assert spelled <= {spell((card,)) for card in allowed}, seen
        return len(named)

    async def move_and_check(player):
        nonlocal checked
        table = night.table
        public = known_to_all(table)
        for seen in night.messages():
            check(seen, public)
        for seat, one in enumerate(players):
            # A panel whose token was refused stays behind, on cards that its owner has seen.
            seen_by[seat] |= public | set(table.state.hands[seat])
            checked += check(one.panel, seen_by[seat])
        if table.moves % 7 == 0:
            assert (await player.slash("play", cards="as as as")).private
            night.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
            await night.wait(1)
            if night.table and not player.dms:
                await player.slash("hand")
        return not night.over and await by_taps(player)

    await play_out(night, players, move_and_check)

    assert checked > 100 and "Table 1" in caplog.text
    assert not CARD.search(caplog.text) and "hands" not in caplog.text


NAMES = [
    "@everyone",
    "<@&1> <@2> <#3>",
    "**b** `c` ||d|| ```",
    "[x](https://e.co)",
    "discord.gg/abc",
    "a\n# big\n> quote",
    "\u202eevil\u2066",
    "<t:0:R> :poop:",
    "{name} %s '); --",
    "\u200b",
]


@pytest.mark.parametrize("name", NAMES)
async def test_names_stay_text_and_ping_nobody(night, name):
    night.players[0] = odd = night.add_player(name)
    await night.deal("leader", 2, first_out=True)
    await play_out(night, night.players[:2], by_taps, until=lambda: night.table.moves >= 2)

    for seen in (night.board, night.on_turn().panel):
        text = re.sub(r"```\n.*?\n```|<t:\d{5,}:R>|<#\d{5,}>", "", seen.text, flags=re.DOTALL)
        unescaped = re.sub(r"\\.", "", text)
        assert not re.search(r"@\w|<|://|\.gg|\]\(|\|\||```|^# |^> q|:poop:|\*\*b", unescaped, re.M)
        assert not re.search("[\u202a-\u202e\u2066-\u2069]", text)
    sent = [
        one.json.get("data", one.json) for one in night.env.http_requests if type(one.json) is dict
    ]
    drawn = [body for body in sent if "components" in body]
    assert drawn and all(body["allowed_mentions"] == {"parse": []} for body in drawn)
    assert odd.panel.hand
