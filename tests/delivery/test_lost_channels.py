"""A table whose channel is lost closes and frees its seats and stakes. An outage is no loss."""

import asyncio

import pytest

from tests.club import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")

IN_A_CHANNEL = {
    "deleted": lambda discord, channel: discord.delete_channel(channel),
    "hidden": lambda discord, channel: discord.deny(channel, "view_channel"),
    "role changed": lambda discord, channel: discord.deny(channel.guild, "view_channel"),
    "removed": lambda discord, channel: discord.remove_bot(channel.guild),
}
IN_A_THREAD = {
    "thread deleted": lambda discord, thread: discord.delete_channel(thread),
    "parent deleted": lambda discord, thread: discord.delete_channel(thread.parent),
    "parent hidden": lambda discord, thread: discord.deny(thread.parent, "view_channel"),
    "locked": lambda discord, thread: discord.update_thread(thread, locked=True),
    "shut": lambda discord, thread: discord.update_thread(thread, locked=True, archived=True),
}
LOSSES = IN_A_CHANNEL | IN_A_THREAD


async def staked(club, loss=None):
    channel = club.discord.add_channel(club.discord.add_guild())
    channel = club.discord.add_thread(channel) if loss in IN_A_THREAD else channel
    party = await club.dealt("burnout", channel=channel, stake=100, limit=501)
    assert club.wallets(party) == [900, 900]
    return party


async def closed(club, party):
    await eventually(lambda: not club.is_open(party))
    assert club.wallets(party) == [1000, 1000]
    ann = party.people[0]
    await eventually(lambda: "refunded" in ann.dm.messages[-1].text)
    assert "no seat at any table" in await club.told(ann.slash(ann.dm, "hand"))
    await eventually(lambda: club.table(party) is None)  # Nothing is left to be tried again.


@pytest.mark.parametrize("loss", LOSSES)
async def test_while_the_bot_is_up(club, loss):
    party = await staked(club, loss)
    LOSSES[loss](club.discord, party.channel)
    await closed(club, party)


@pytest.mark.parametrize("code", [10003, 10004, 50001, 50013, 160005])
async def test_when_only_an_error_tells(club, code):
    party = await staked(club)
    club.discord.interactions.expire_tokens()
    path = f"/channels/{party.channel.id}/*"
    fault = club.discord.faults.fail("*", path, code=code, times=None)

    await club.move(party)

    await closed(club, party)
    assert fault.hits <= 3


async def test_while_the_bot_is_down(club):
    discord = club.discord
    *lost, in_outage, boardless, untouched = await asyncio.gather(
        *(staked(club, loss) for loss in (*LOSSES, None, None, None))
    )
    await club.bot.kill()
    for party, lose in zip(lost, LOSSES.values(), strict=True):
        lose(discord, party.channel)
    discord.begin_outage(in_outage.channel.guild)
    discord.delete_message(boardless.board)

    await club.start()

    for party in lost:
        await closed(club, party)
    discord.end_outage(in_outage.channel.guild)
    for party in (in_outage, boardless, untouched):
        await club.move(party)
        await club.in_step(party)
        assert club.wallets(party) == [900, 900]


async def test_a_kill_between_sending_a_message_and_noting_it_doubles_nothing(club):
    discord = club.discord
    moved, dealt = await club.dealt(), club.party()
    closed_dms = club.party(in_channel=1)
    closed_dms.people[0].dms_open = False
    await asyncio.gather(dealt.open(), closed_dms.deal())
    await eventually(lambda: club.rows("SELECT 1 FROM messages WHERE kind = 'notice'"))
    discord.faults.slow("POST", "/channels/*", 600, times=None, after=True)
    await club.told(dealt.people[0].slash(dealt.channel, "start"))
    discord.faults.slow("POST", "/interactions/*", 600, after=True)
    await moved.people[0].slash(moved.channel, "table")
    await eventually(lambda: all(person.dm.messages for person in dealt.people))
    await club.bot.kill()
    discord.faults.clear()
    discord.forget_nonces()
    discord.traffic.clear()

    await club.start()

    for party in (moved, dealt, closed_dms):
        await club.move(party)
        await club.in_step(party)
    assert discord.traffic.by_code[50007] == 1  # Its notice may have been for a DM that was late.
