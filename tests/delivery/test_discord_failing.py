"""Whatever Discord answers, the game goes on and the display catches up by itself."""

import asyncio

import pytest

from bot.tables.agenda import next_duty
from tests.club import PATIENCE, eventually
from tests.loopback import Answer, Rate, conditions
from tests.parties import REFUSED, boards, control, moves

pytestmark = pytest.mark.asyncio(loop_scope="module")

CALLBACK = ("POST", "/interactions/*")
TOKEN_EDIT = ("PATCH", "/webhooks/*")
TRANSIENT = {
    "429": lambda faults, *call: faults.fail(*call, status=429, times=2),
    "global 429": lambda faults, *call: faults.fail(*call, status=429, is_global=True),
    "500": lambda faults, *call: faults.fail(*call, status=500),
    "502 after it took effect": lambda faults, *call: faults.fail(*call, status=502, after=True),
    "503": lambda faults, *call: faults.fail(*call, status=503),
    "reset": lambda faults, *call: faults.reset(*call),
    "reset after it took effect": lambda faults, *call: faults.reset(*call, after=True),
    "slow": lambda faults, *call: faults.slow(*call, 0.5),
    "slow to say so": lambda faults, *call: faults.slow(*call, 0.5, after=True),
}


def messages_of(channel):
    return f"/channels/{channel.id}/messages*"


def deadline(club, party):
    return next_duty(club.table(party)).at


async def test_passing_faults_in_sending_and_editing(club):
    async def suffer(inject):
        party, faults = club.party(), club.discord.faults
        await party.open()
        places = [party.channel, *(person.dm for person in party.people)]
        club.discord.interactions.expire_tokens()
        injected = [
            inject(faults, method, messages_of(place))
            for place in places
            for method in ("POST", "PATCH")
        ]
        party.people[0].slash(party.channel, "start")
        await eventually(lambda: club.table(party).state)
        club.discord.delete_message(party.board)
        await club.in_step(party)
        while not all(fault.hits for fault in injected):
            await club.move(party)
            await club.in_step(party)
            club.discord.interactions.expire_tokens()

    await asyncio.gather(*map(suffer, TRANSIENT.values()))


@pytest.mark.parametrize("fault", ["429", "reset", "reset after it took effect", "500"])
async def test_a_panel_whose_answer_met_a_fault_is_kept_current(club, fault):
    party = await club.dealt()
    person = party.on_turn.person
    TRANSIENT[fault](club.discord.faults, *CALLBACK)
    panel = await person.slash(party.channel, "hand").reply(PATIENCE)
    await eventually(lambda: club.rows("SELECT 1 FROM messages WHERE message = ?", panel.id))

    await club.move(party)

    await eventually(lambda: not moves(panel))
    assert panel.only_for is person


@pytest.mark.parametrize("code", [10062, 40060])
async def test_a_move_whose_answer_is_lost_still_shows(club, code):
    party = await club.dealt()
    player = party.on_turn
    club.discord.faults.fail(*CALLBACK, code=code)

    player.person.click(player.panel, next(iter(moves(player.panel).values())))

    await eventually(lambda: club.table(party).moves)
    await club.in_step(party)


async def test_an_answer_that_hangs_does_not_hold_its_panel_for_ever(club):
    party = await club.dealt()
    player = party.on_turn
    club.discord.faults.slow(*CALLBACK, 10 * PATIENCE)

    player.person.click(player.panel, next(iter(moves(player.panel).values())))

    await eventually(lambda: club.table(party).moves)
    await club.in_step(party)


@pytest.mark.parametrize("after", [False, True])
async def test_a_lobby_whose_answer_is_lost_gets_one_board(club, after):
    party = club.party()
    club.discord.faults.fail(*CALLBACK, code=10062, after=after)
    await party.deal()
    await club.in_step(party)


@pytest.mark.parametrize("code", [10015, 50027, 10008, 50001])
async def test_the_bots_own_rights_take_over_from_a_token_that_fails(club, code):
    party = await club.dealt()
    board, fault = party.board, club.discord.faults.fail(*TOKEN_EDIT, code=code, times=None)

    await club.move(party)

    await club.in_step(party)
    assert fault.hits and boards(party.channel) == [board]


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_board_that_cannot_be_edited_is_replaced(club, code):
    party = await club.dealt()
    club.discord.interactions.expire_tokens()
    old = party.board
    path = f"/channels/{party.channel.id}/messages/{old.id}"
    club.discord.faults.fail("PATCH", path, code=code, times=None)

    await club.move(party)

    await club.in_step(party)
    assert old.deleted


async def test_an_archived_thread_is_reopened(club):
    thread = club.discord.add_thread(club.discord.add_channel(club.discord.add_guild()))
    party = await club.dealt(channel=thread)
    club.discord.update_thread(thread, archived=True)

    await club.move(party)

    await club.in_step(party)
    assert not thread.archived


@pytest.mark.parametrize("code", [200000, 240000, 50035])
async def test_a_blocked_board_is_drawn_without_names(club, code):
    party = await club.dealt()
    club.discord.interactions.expire_tokens()
    named = [conditions.saying(party.people[0].name)]
    club.discord.faults.fail("PATCH", messages_of(party.channel), code=code, times=None, when=named)

    await club.move(party)

    await eventually(lambda: "Player " in party.board.text)
    assert party.people[0].name not in party.board.text and party.board.attachments
    assert club.is_open(party)


async def test_without_attach_files_the_board_is_text(club):
    party = await club.dealt()
    club.discord.interactions.expire_tokens()
    club.discord.deny(party.channel, "attach_files")

    await club.move(party)

    await club.in_step(party)
    assert not party.board.attachments and club.is_open(party)


async def test_a_buried_board_that_cannot_be_posted_again_stays(club):
    party = await club.dealt()
    board, refused = party.board, club.discord.traffic.by_code[50013]
    club.discord.deny(party.channel, "send_messages")
    for _ in range(10):
        party.people[0].chat(party.channel)
    await eventually(lambda: club.discord.traffic.by_code[50013] > refused)

    await club.move(party)

    await club.in_step(party)
    assert party.board is board and board.attachments and club.is_open(party)


async def test_a_deleted_board_and_a_deleted_dm_come_back(club):
    party = await club.dealt()
    (waiting,) = (one for one in party.players if one is not party.on_turn)
    club.discord.delete_message(party.board)
    await club.in_step(party)

    club.discord.delete_message(waiting.panel)
    await club.move(party)
    await club.in_step(party)


@pytest.mark.parametrize("code", [50007, 50278, 10007])
async def test_a_closed_dm_is_tried_once_and_its_owner_plays_in_the_channel(club, code):
    party = club.party(in_channel=1)
    ann = party.people[0]
    ann.dms_open = False
    fault = club.discord.faults.fail("POST", messages_of(ann.dm), code=code, times=None)
    await party.deal()
    for _ in range(4):
        await club.move(party)
    await club.in_step(party)

    notices = await eventually(lambda: [one for one in party.channel.messages if "DM" in one.text])
    assert fault.hits == 1 and [one.pings for one in notices] == [{ann.id}]


async def test_a_dm_channel_that_opens_late_or_goes_bad_is_opened_again(club):
    party = club.party()
    faults = [
        club.discord.faults.fail("POST", "/users/@me/channels", code=40003),
        club.discord.faults.fail("POST", messages_of(party.people[1].dm), code=10003),
    ]
    await party.deal()
    await club.in_step(party)
    assert [fault.hits for fault in faults] == [1, 1]


async def test_taps_are_answered_while_every_edit_hangs(club):
    party = await club.dealt()
    hanging = club.discord.faults.slow("PATCH", "*", 10 * PATIENCE, times=None)
    await club.move(party)
    await eventually(lambda: hanging.hits)

    for person in party.people:
        assert "```" in await club.told(person.slash(party.channel, "hand"))
    again = party.people[0].click(party.board, control(party.board, "hand"))
    assert (await again).answer in (Answer.MESSAGE, Answer.UPDATE, Answer.DEFERRED_UPDATE)


async def test_a_channels_rate_limit_is_kept_to(club):
    party = await club.dealt()
    limits, traffic = club.discord.limits, club.discord.traffic
    limits.enabled, limits.per_channel = True, Rate(1, 0.7)
    club.discord.interactions.expire_tokens()
    refused = traffic.all_429s

    for _ in range(6):
        await club.move(party)

    await club.in_step(party)
    assert traffic.all_429s == refused


@pytest.mark.parametrize("cut", ["ask_to_reconnect", "drop"])
async def test_a_resumed_session_serves_the_tap_that_waited(club, cut):
    party = await club.dealt(timer=600)
    gateway, before = club.discord.gateway, deadline(club, party)
    getattr(gateway, cut)()
    await eventually(lambda: gateway.connected)
    await eventually(lambda: deadline(club, party) > before)

    getattr(gateway, cut)()
    await club.move(party)

    await club.in_step(party)
    assert club.table(party).moves == 1


async def test_a_new_session_finds_what_happened_unseen(club):
    discord = club.discord
    kept, removed = await asyncio.gather(club.dealt(timer=600), club.dealt())
    before = deadline(club, kept)
    discord.gateway.invalidate()
    discord.delete_message(kept.board)
    discord.remove_bot(removed.channel.guild)

    await club.in_step(kept)

    await eventually(lambda: not club.is_open(removed))
    await eventually(lambda: deadline(club, kept) > before + 1.5)


async def test_an_outage_closes_nothing_and_stops_the_clock(club):
    # A high limit, since a lucky deal can go out on the first discard.
    party = await club.dealt("burnout", stake=100, timer=600, limit=501)
    guild = party.channel.guild
    club.discord.interactions.expire_tokens()
    club.discord.begin_outage(guild)
    fault = club.discord.faults.fail("*", messages_of(party.channel), code=50001, times=None)
    await club.move(party)  # In a DM.
    before = deadline(club, party)
    await eventually(lambda: fault.hits > 1)

    fault.lift()
    club.discord.end_outage(guild)

    await eventually(lambda: deadline(club, party) > before + 0.5)
    await club.in_step(party)
    assert club.wallets(party) == [900, 900]


@pytest.mark.parametrize(
    ("permission", "name"),
    [("attach_files", "Attach Files"), ("send_messages", "Send Messages")],
)
async def test_a_missing_permission_is_named_before_a_lobby_opens(club, permission, name):
    party = club.party()
    club.discord.deny(party.channel, permission)

    words = await club.told(party.people[0].slash(party.channel, "leader"))

    assert words.startswith(REFUSED) and name in words
    assert not club.rows("SELECT 1 FROM tables WHERE channel = ?", party.channel.id)
