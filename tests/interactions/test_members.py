"""Bans on the wire, where Discord tells only a bot that may see them."""

import pytest

from tests.club import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("told", [True, False])
async def test_a_banned_player_has_left_whether_or_not_discord_says_so(club, told):
    party = await club.dealt("leader", 3)
    guild, (ann, bob, _) = party.channel.guild, party.people
    if told:
        club.discord.grant(guild, "view_audit_log")

    club.discord.ban(guild, bob)
    if not told:
        await ann.slash(party.channel, "end")

    await eventually(lambda: club.table(party).leavers == (1,))
