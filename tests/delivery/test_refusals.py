"""Whole games under each of Discord's refusals, played from whatever the players are shown.

Each refusal meets one game. `CARDNIGHT_TEST_REFUSALS=all` has it meet all three.
"""

import asyncio
import os
import re
from itertools import cycle, product, starmap
from typing import NamedTuple

import pytest

from bot.engine.cards import card_name
from bot.tables.public import Status
from tests.club import eventually
from tests.loopback import conditions as on
from tests.parties import moves

pytestmark = pytest.mark.asyncio(loop_scope="module")

GAMES = {
    "leader": {"preset": "quick", "first_out": True},
    "valepaska": {"preset": "quick", "first_out": True, "doubt_seconds": 2},
    "burnout": {"preset": "quick", "limit": 21, "reentries": 0, "stake": 0},
}
EDITS = ("PATCH", "*")
UNKNOWN = {"status": 400, "code": 99999}


class Refusal(NamedTuple):
    route: tuple[str, str]
    error: dict
    most: int
    """Refused calls, in a game of three people."""
    when: object = None
    in_dms: bool = True
    in_server: bool = True
    times: int | None = None


def dms_closed(error):
    return Refusal(("POST", "/channels/*"), error, 18, in_server=False)


def naming_the_host(request):
    return on.saying("Ann")(request)


REFUSALS = {
    **{code: dms_closed({"code": code}) for code in (50007, 50278, 10007)},
    "unknown, in DMs": dms_closed(UNKNOWN),
    400001: Refusal(on.ANY_ROUTE, {"code": 400001}, 8, on.with_upload),
    # These can be about one picture, so it takes three in a row in each of the four places.
    **{code: Refusal(on.ANY_ROUTE, {"code": code}, 16, on.with_upload) for code in (40005, 20009)},
    50013: Refusal(on.ANY_ROUTE, {"code": 50013}, 4, on.with_upload, in_dms=False),
    "50035, emojis": Refusal(on.ANY_ROUTE, {"code": 50035}, 12, on.with_emoji),
    "50035, edits with a picture": Refusal(EDITS, {"code": 50035}, 24, on.with_upload),
    "50035, any layout": Refusal(on.ANY_ROUTE, {"code": 50035}, 48, on.with_components),
    "unknown, any edit": Refusal(EDITS, UNKNOWN, 60),
    **{
        code: Refusal(on.ANY_ROUTE, {"code": code}, 12, naming_the_host, in_dms=False)
        for code in (200000, 240000)
    },
    # These are about one message or one interaction, and the next is taken.
    **{code: Refusal(EDITS, {"code": code}, 8, times=2) for code in (10008, 30046, 50083)},
    **{code: Refusal(on.TOKEN_ROUTES, {"code": code}, 8, times=2) for code in (10015, 50027)},
    **{code: Refusal(on.CALLBACKS, {"code": code}, 8, times=1) for code in (10062, 40060)},
}


def cases(refusals):
    everything = os.environ.get("CARDNIGHT_TEST_REFUSALS") == "all"
    return list(product(refusals, GAMES) if everything else zip(refusals, cycle(GAMES)))


def hand_in(message):
    block = re.search(r"```\n(.*)\n```", message.text)
    return block and sorted(block[1].replace("|", "").replace("no cards", "").split())


async def current_panel(party, person, hand):
    """Their DM, which must catch up unless they have been told to look in the channel."""

    def by_dm():
        return next((one for one in person.dm.messages[-1:] if hand_in(one) == hand), None)

    def told():
        return any(person.id in one.pings and "DM" in one.text for one in party.channel.messages)

    await eventually(lambda: by_dm() or told())
    if panel := by_dm():
        return panel
    answer = await person.slash(party.channel, "hand")
    return None if answer.missed else await answer.reply(60)


async def answer(party, person, panel):
    """By a button or, where there are none, by a command that the panel gives."""
    buttons = {verb: one for verb, one in moves(panel).items() if verb not in ("doubt", "pass")}
    typed = re.findall(
        r"`/(play|discard|draw|believe|arrange(?= done)) ?(.*?)(?: claim:(.*?))?`", panel.text
    )
    typed = [one for one in typed if one[1] or one[0] != "play"]
    if buttons:
        await person.click(panel, next(iter(buttons.values())))
    elif typed:
        verb, cards, claim = typed[0]
        option = {"play": "cards", "discard": "card", "arrange": "layout"}.get(verb)
        options = {name: value for name, value in ((option, cards), ("claim", claim)) if value}
        await person.slash(party.channel, verb, **options)
    elif cards := (await person.autocomplete(party.channel, "play", cards="")).choices:
        claims = (
            await person.autocomplete(party.channel, "play", cards=cards[0]["name"], claim="")
        ).choices
        if claims:
            await person.slash(
                party.channel, "play", cards=cards[0]["name"], claim=claims[0]["name"]
            )


async def play_through(club, game, inject):
    """Says how many calls were refused."""
    party = club.party(game, 3, **GAMES[game])
    host, *guests = party.people
    faults = inject(party)
    await host.slash(party.channel, game, **party.options)
    sql = "SELECT id FROM tables WHERE channel = ?"
    ((party.table,),) = await eventually(lambda: club.rows(sql, party.channel.id))
    for guest in guests:
        await guest.slash(party.channel, "join")
    await eventually(lambda: len(club.table(party).seats) == 3)  # They may only be acknowledged.
    await host.slash(party.channel, "start")
    await eventually(lambda: club.table(party).state)

    async with asyncio.timeout(150):
        while (table := club.table(party)).is_open:
            seat = table.prompts[0].seat
            person = next(one for one in party.people if one.id == table.seats[seat].user)
            hand = sorted(map(card_name, table.game.view(table.state, seat).hand))
            looking = asyncio.create_task(current_panel(party, person, hand))
            while not looking.done() and club.table(party).moves == table.moves:
                await asyncio.wait([looking], timeout=0.5)
            if not looking.cancel() and (panel := looking.result()):
                await answer(party, person, panel)
            if club.table(party).moves == table.moves:
                await asyncio.sleep(0.3)

    assert table.status is Status.FINISHED and table.closing is None
    await eventually(lambda: any("🏆" in one.text for one in party.channel.messages))
    return sum(fault.hits for fault in faults)


@pytest.mark.long
async def test_every_game_is_finished_with_few_refused_calls(club, monkeypatch):
    monkeypatch.setattr(club.discord.interactions, "answer_within", 10)
    at_once = asyncio.Semaphore(12)

    async def suffer(name, game):
        refusal = REFUSALS[name]

        def inject(party):
            places = [party.channel] * refusal.in_server
            places += [person.dm for person in party.people] * refusal.in_dms
            when = [refusal.when] if refusal.when else []
            fail, error = club.discord.faults.fail, {**refusal.error, "times": refusal.times}
            return [fail(*refusal.route, **error, when=[on.within(one), *when]) for one in places]

        async with at_once:
            refused = await play_through(club, game, inject)
        print(f"{name}, {game}: {refused} refused")
        return 0 < refused <= refusal.most

    ends = await asyncio.gather(*starmap(suffer, cases(REFUSALS)), return_exceptions=True)
    assert not [one for one in zip(cases(REFUSALS), ends, strict=True) if one[1] is not True]
    assert not re.search("[♣♦♥♠]|Ann", club.bot.output)


async def test_the_log_names_the_code_and_the_field(club):
    party = await club.dealt()
    field = "components.0.components.1.items"
    club.discord.faults.fail(*on.ANY_ROUTE, code=50035, field=field, when=[on.with_upload])
    await club.move(party)
    await club.bot.says(f"code 50035, at {field}")


@pytest.mark.parametrize(("code", "game"), cases([40003, 20026]))
async def test_a_bot_that_can_open_no_dm_says_where_the_hands_are(club, code, game):
    await club.bot.kill()  # It holds for every table, so each case has a bot of its own.
    await club.start()
    fault = club.discord.faults.fail(*on.DM_OPENING, code=code, times=None)
    refused = await play_through(club, game, lambda party: [fault])
    print(f"{code}, {game}: {refused} refused")
    assert 0 < refused <= 12
