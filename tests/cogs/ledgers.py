"""What the tests of chips, records, replays and privacy do and read through Discord."""

import re

import discord

from tests.night import Player
from tests.storage.club import once_round


async def wallet(player, where=None):
    """The chips to hand, as `/chips` tells them."""
    answer = await player.slash("chips", where=where)
    assert answer.private
    return int(re.match(r"### ([\d,]+) chip", answer.text)[1].replace(",", ""))


async def wallets(*players):
    return [await wallet(player) for player in players]


async def press(player, message, action):
    """Tap the one button that has this action."""
    (button,) = message.controls(action)
    return await player.tap(message, button["label"])


async def give_up(player):
    answer = await player.slash("leave")
    if answer.controls("leave"):
        await press(player, answer, "leave")


async def walkover(night, winner, *losers, game="burnout", **options):
    """The shortest finished game: after a turn each, the losers get up. Returns its number."""
    await winner.slash(game, **options)
    for loser in losers:
        await loser.slash("join")
    await winner.slash("start")
    number = night.table.id
    if losers:
        await once_round(night.table, night.submit)
    for player in losers or [winner]:
        await give_up(player)
    assert night.table is None
    return number


def attached(message):
    """The name and the bytes of a message's one file."""
    (file,) = message.stored.attachments
    return file["filename"], message.night.env.backend.cdn.get(file["url"])


def calls(night):
    """The plain messages in the channel, each with whom it pinged."""
    sent = [one.json for one in night.env.http_requests if one.method == "POST" and one.json]
    pinged = {one.get("content"): one.get("allowed_mentions", {}).get("users", ()) for one in sent}
    plain = (seen for seen in night.messages() if not seen.stored.components)
    return [(seen.text, set(map(int, pinged.get(seen.text, ())))) for seen in plain]


def refused(answer):
    return answer.private and answer.text.startswith("🚫")


async def another_server(night, *players):
    """A channel of a second server, and the same people there as admins."""
    guild = night.env.create_guild("Other")
    await night.env.settle()
    role = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    members = [Player(night, guild.add_member(one.member.user, roles=[role])) for one in players]
    channel = guild.create_text_channel("cards")
    await night.env.settle()
    return channel, *members
