"""`/admin check`, and the places and mistakes that Discord lets commands come from."""

import pytest

from bot.ui.screens.check import Trial
from tests.club import eventually
from tests.loopback import Answer
from tests.loopback import conditions as on
from tests.parties import REFUSED

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def checked(club, spoil=lambda channel, admin: None):
    discord = club.discord
    await eventually(lambda: len(discord.emojis) == 53)
    channel, admin = (
        discord.add_channel(discord.add_guild()),
        discord.add_person("Zelda", admin=True),
    )
    spoil(channel, admin)
    rows = club.rows("SELECT count(*) FROM tables UNION ALL SELECT count(*) FROM dm_channels")

    asked = admin.slash(channel, "admin check")
    (report,) = await eventually(
        lambda: [
            one for one in channel.seen_by(admin) if "```" in one.text and "bug report" in one.text
        ]
    )

    assert channel.seen_by(admin) == [report] and report.only_for is admin and not admin.dm.messages
    assert rows == club.rows(
        "SELECT count(*) FROM tables UNION ALL SELECT count(*) FROM dm_channels"
    )
    secrets = ("Zelda", asked.token, discord.token, str(admin.id), str(channel.guild.id))
    assert not [secret for secret in secrets if secret in report.text]
    return report.text


async def test_everything_is_tried_and_nothing_is_left(club):
    written = len(club.discord.versions)
    report = await checked(club)
    for_nights = {Trial.THREADS, Trial.EVENTS}
    assert "Tables work" in report and all(
        f"{one}: ok" in report for one in set(Trial) - for_nights
    )
    assert "**Create Public Threads**" in report and "**Create Events**" in report
    sent = "\n".join(one.text for one in club.discord.versions[written:])
    assert all(title in sent for title in ("Follow the Leader", "Valepaska", "Russian Burnout"))
    assert "Round 1 of" in sent and "is champion!" in sent


@pytest.mark.parametrize(
    ("route", "code", "when", "trial", "advice"),
    [
        (on.ANY_ROUTE, 400001, [on.with_upload], "picture", "limited uploads"),
        (on.ANY_ROUTE, 50035, [on.with_emoji], "emojis", "plainer form"),
        (on.CALLBACKS, 400001, [on.with_upload], "answer_with_picture", "limited uploads"),
        (("POST", "/channels/*"), 400001, [on.with_upload], "post_with_picture", "limited uploads"),
        (on.DM_OPENING, 20026, [], "dm", "quarantine"),
        (("POST", "/channels/*"), 200000, [], "post", "AutoMod"),
        (("PATCH", "/channels/*"), 50013, [], "edit_by_bot", "permissions of my invite link"),
    ],
)
async def test_a_refusal_is_reported_with_its_code_and_what_to_do(
    club, route, code, when, trial, advice
):
    club.discord.faults.fail(*route, code=code, times=None, when=when)
    report = await checked(club)
    (line, *_) = (line for line in report.splitlines() if line.startswith(f"{trial}: "))
    assert f"code {code}" in line and advice in report and "screens: ok" in report


async def test_a_thread_is_made_and_archived_as_a_night_does(club):
    guilds = []

    def grant(channel, _admin):
        guilds.append(channel.guild)
        club.discord.grant(channel.guild, "create_public_threads")

    assert "threads: ok" in await checked(club, grant)
    (thread,) = (one for one in guilds[0].channels.values() if one.parent)
    assert thread.archived and not thread.messages


async def test_what_a_refusal_kept_from_being_tried_is_not_ticked(club):
    club.discord.faults.fail("POST", "/channels/*", code=200000, times=None)
    report = await checked(club)
    (ticked,) = (line for line in report.splitlines() if line.startswith("✅"))
    assert "threads: not tried" in report and "Threads" not in ticked and "Not tried" in report


async def test_a_missing_permission_is_named(club):
    report = await checked(club, lambda channel, _: club.discord.deny(channel, "attach_files"))
    assert "**Attach Files**" in report


async def test_admin_commands_are_for_admins_in_servers(club):
    party = club.party()
    assert club.discord.commands.contexts("admin") == {"guild"}
    assert club.discord.commands.contexts("night") == {"guild"}
    assert "Manage Server" in await club.told(party.people[0].slash(party.channel, "admin check"))


async def test_a_private_thread_needs_the_bot_in_it(club):
    discord, ann = club.discord, club.discord.add_person("Ann")
    thread = discord.add_thread(discord.add_channel(discord.add_guild()), private_to=[ann])
    words = await club.told(ann.slash(thread, "leader"))
    assert words.startswith(REFUSED) and "Mention me" in words
    discord.add_to_thread(thread, discord.bot)
    assert "Follow the Leader" in await club.told(ann.slash(thread, "leader"))


async def test_a_voice_channels_chat_needs_connect(club):
    discord, ann = club.discord, club.discord.add_person("Ann")
    channel = discord.add_channel(discord.add_guild(), voice=True)
    assert "**Connect**" in await club.told(ann.slash(channel, "leader"))
    discord.grant(channel.guild, "connect")
    assert "Follow the Leader" in await club.told(ann.slash(channel, "leader"))


@pytest.mark.parametrize("game", ["leader", "valepaska", "burnout"])
async def test_a_phone_may_submit_a_label_for_its_value(club, game):
    party = await club.dealt(game, 3)
    table = club.table(party)
    person = next(one for one in party.people if one.id == table.seats[table.prompts[0].seat].user)
    offered = await person.autocomplete(party.channel, "play", cards="")
    options = {"cards": offered.choices[0]["name"]}
    if claims := (await person.autocomplete(party.channel, "play", **options, claim="")).choices:
        options["claim"] = claims[0]["name"]
    assert (await club.told(person.slash(party.channel, "play", **options))).startswith("✅")


async def test_a_late_layout_is_drawn_over_thinking(club):
    discord, ann = club.discord, club.discord.add_person("Ann")
    thread = discord.add_thread(
        discord.add_channel(discord.add_guild()), private_to=[ann, discord.bot]
    )
    discord.faults.slow("GET", "/channels/*/thread-members/*", 2.5)

    asked = await ann.slash(thread, "leader", computers=1)

    assert asked.answer is Answer.THINKING
    await eventually(lambda: any("```" in one.text for one in thread.seen_by(ann)))
    await eventually(lambda: thread.messages)
    assert not asked.original.loading
