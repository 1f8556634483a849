"""The loopback Discord, as real discord.py meets it."""

import asyncio
import io
import signal
import sys
from contextlib import contextmanager

import aiohttp
import discord
import pytest
import yarl
from discord import ui
from discord.gateway import DiscordWebSocket
from discord.http import Route
from PIL import Image

from tests.loopback import BARE_BOT, Answer, BotProcess, Loopback, Rate, conditions
from tests.loopback.puppet import Puppet

PICTURE = bytes(range(256)) + b"\r\n--\r\n"


def layout(*items):
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    return view


def buttons(*custom_ids):
    return ui.ActionRow(*(ui.Button(label=name[:9].title(), custom_id=name) for name in custom_ids))


@contextmanager
def refused(code, field=None):
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert caught.value.code == code
    assert not field or f"In {field}:" in caught.value.text


def upload():
    return discord.File(io.BytesIO(PICTURE), "hand.png")


def png():
    Image.new("RGB", (128, 128)).save(written := io.BytesIO(), "PNG")
    return written.getvalue()


@pytest.fixture
async def world(monkeypatch):
    async with Loopback(shards=2, rate_limits=False) as world:
        monkeypatch.setattr(Route, "BASE", world.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(world.gateway_url))
        world.interactions.answer_within = 20
        yield world


@pytest.fixture
def channel(world):
    return world.add_channel(world.add_guild())


@pytest.fixture
def ann(world):
    return world.add_person("Ann")


@pytest.fixture
def board(world, channel):
    return world.post(channel, content="Board", components=[buttons("join").to_component_dict()])


@pytest.fixture
async def bot(world, channel):
    async with Puppet() as bot:
        await bot.login(world.token)
        connection = asyncio.create_task(bot.connect())
        await asyncio.wait_for(bot.wait_until_ready(), 20)
        yield bot
    await connection


async def test_a_command_arrives_with_its_options_and_permissions(world, bot, channel, ann):
    boss = world.add_person("Boss", admin=True)
    before = discord.utils.time_snowflake(discord.utils.utcnow())
    seated = bot.wait_for("seated", timeout=20)
    sent = boss.slash(channel, "table seat", who=ann, note="here")
    interaction = await bot.next("interaction")
    who, note = await seated
    assert (who.id, who.display_name, note) == (ann.id, "Ann", "here")
    assert before <= interaction.id and interaction.created_at <= discord.utils.utcnow()
    assert interaction.permissions.manage_guild
    assert interaction.app_permissions.value == 274878024704

    await interaction.response.send_message("Seated", ephemeral=True)
    reply = await sent.reply()
    assert (sent.answer, reply.text) == (Answer.MESSAGE, "Seated")
    assert (channel.seen_by(boss), channel.seen_by(ann), channel.messages) == ([reply], [], [])

    typed = await ann.autocomplete(ann.dm, "table seat", note="7")
    assert typed.choices == [{"name": "7!", "value": "7"}]
    with pytest.raises(LookupError, match="who"):
        ann.slash(channel, "table seat")


async def test_a_layout_keeps_its_picture_and_controls(bot, channel, ann):
    menu = ui.Select(custom_id="card", options=[discord.SelectOption(label="Ace", value="as")])
    gallery = ui.MediaGallery(discord.MediaGalleryItem("attachment://hand.png"))
    view = layout(ui.Container(ui.TextDisplay("Hand"), gallery, ui.ActionRow(menu), buttons("go")))
    picture = discord.File(io.BytesIO(PICTURE), "hand.png", description="An ace")
    posted = await bot.sees(channel).send(view=view, file=picture)
    [message] = channel.messages
    assert (message.text, [button.label for button in message.buttons]) == ("Hand", ["Go"])
    assert [(each.data, each.description) for each in message.attachments] == [(PICTURE, "An ace")]
    with refused(50035):
        await posted.edit(view=view, attachments=[])
    with refused(50035):
        await posted.edit(content="Plain", view=None)

    ann.select(message, "Ace")
    interaction = await bot.next("interaction")
    assert interaction.data["values"] == ["as"]
    assert ui.LayoutView.from_message(interaction.message).total_children_count == 7
    picture = discord.File(io.BytesIO(b"new"), "hand.png")
    response = await interaction.response.edit_message(view=view, attachments=[picture])
    assert response.resource.id == message.id
    assert ([each.data for each in message.attachments], message.edits) == ([b"new"], 1)


async def test_bodies_over_the_limits_are_refused(bot, channel):
    twins = [discord.SelectOption(label="Ace"), discord.SelectOption(label="Ace")]
    for body in [
        {"content": "x" * 2001},
        {"content": "x", "nonce": "n" * 26},
        {"content": "x", "view": layout(ui.TextDisplay("x"))},
        {"view": layout(ui.TextDisplay("x" * 2000), ui.TextDisplay("x" * 2001))},
        {"view": layout(buttons("same"), buttons("same"))},
        {"view": layout(buttons("x" * 101))},
        {"view": layout(ui.ActionRow(ui.Select(options=twins)))},
    ]:
        with refused(50035):
            await bot.sees(channel).send(**body)
    crowded = {"flags": 1 << 15, "components": [{"type": 10, "content": "x"}] * 41}
    with refused(50035):
        await bot.http.request(Route("POST", f"/channels/{channel.id}/messages"), json=crowded)
    assert channel.messages == []
    await bot.sees(channel).send(view=layout(ui.TextDisplay("x" * 4000), buttons("x" * 100)))


async def test_a_menu_that_may_stay_empty_must_not_be_required(world, bot, channel, ann):
    options = [discord.SelectOption(label="Ace")]
    required = layout(ui.Container(ui.ActionRow(ui.Select(options=options, min_values=0))))
    with refused(50035, "components.0.components.0.components.0.min_values"):
        await bot.sees(channel).send(view=required)
    ann.slash(channel, "ping")
    interaction = await bot.next("interaction")
    with refused(50035, "data.components.0.components.0.components.0.min_values"):
        await interaction.response.send_message(view=required)
    menu = ui.Select(options=options, min_values=0)
    with refused(50035, "data.components.0.component.min_values"):
        modal = ui.Modal(title="Rules").add_item(ui.Label(text="Rules", component=menu))
        await interaction.response.send_modal(modal)
    unsaid = {"components": [{"type": 1, "components": [{"type": 5, "min_values": 0}]}]}
    with refused(50035, "components.0.components.0.min_values"):
        await bot.http.request(Route("POST", f"/channels/{channel.id}/messages"), json=unsaid)
    optional = ui.Select(options=options, min_values=0, required=False)
    await interaction.response.send_message(view=layout(ui.ActionRow(optional)))
    assert len(channel.messages) == 1


async def test_a_layout_after_thinking_must_be_an_edit(world, bot, channel, ann):
    ann.slash(channel, "ping")
    interaction = await bot.next("interaction")
    await interaction.response.defer()
    with refused(50035, "flags"):
        await interaction.followup.send(view=layout(ui.TextDisplay("Too soon")))
    await interaction.edit_original_response(view=layout(ui.TextDisplay("First")))
    await interaction.followup.send(view=layout(ui.TextDisplay("Second")))
    assert [message.text for message in channel.messages] == ["First", "Second"]


async def test_a_command_is_offered_only_in_its_contexts(world, bot, channel, ann):
    assert world.commands.contexts("manage") == {"guild"}
    assert "bot_dm" in world.commands.contexts("ping")
    with pytest.raises(LookupError, match="not offered"):
        ann.slash(ann.dm, "manage")
    ann.slash(channel, "manage")
    assert (await bot.next("interaction")).command.name == "manage"


async def test_a_label_is_submitted_in_place_of_its_value(bot, channel, ann):
    typed = await ann.autocomplete(channel, "table seat", who=ann, note="7")
    seated = bot.wait_for("seated", timeout=20)
    ann.submit_label(typed, typed.choices[0])
    assert (await seated)[1] == "7!"


async def test_emojis_are_uploaded_listed_and_deleted_within_limits(world, bot):
    ace = await bot.create_application_emoji(name="ace_1", image=png())
    assert await bot.fetch_application_emojis() == [ace]
    assert world.emojis[ace.id].image == png()
    for name, image, code, field in [
        ("ace_1", png(), 50035, "name"),
        ("a", png(), 50035, "name"),
        ("ace-2", png(), 50035, "name"),
        ("cut", png()[:50], 50035, "image"),
        ("heavy", png() + bytes(256 * 1024), 0, None),
    ]:
        with refused(code, field):
            await bot.create_application_emoji(name=name, image=image)
    for number in range(1999):
        world.add_emoji(f"filler_{number}")
    with refused(30008):
        await bot.create_application_emoji(name="one_more", image=png())
    await ace.delete()
    with refused(10014):
        await ace.delete()


async def test_an_emoji_on_a_control_must_exist(world, bot, channel):
    own = f"<:ace:{world.add_emoji('ace').id}>"
    for emoji in [own, "🃏", "♣️", "7️⃣", "🇫🇮"]:
        await bot.sees(channel).send(view=layout(ui.ActionRow(ui.Button(emoji=emoji))))
    world.emojis.clear()
    for emoji, field in [(own, "id"), ("ace", "name"), ("🂡", "name"), ("✓", "name")]:
        with refused(50035, f"components.0.components.0.emoji.{field}"):
            await bot.sees(channel).send(view=layout(ui.ActionRow(ui.Button(emoji=emoji))))
    menu = ui.Select(options=[discord.SelectOption(label="Ace", emoji=own)])
    with refused(50035, "components.0.components.0.options.0.emoji.id"):
        await bot.sees(channel).send(view=layout(ui.ActionRow(menu)))


async def test_a_modal_is_filled_in(bot, board, ann):
    modal = ui.Modal(title="Arrange").add_item(field := ui.TextInput(label="Layout"))
    opener = ann.click(board, "Join")
    await (await bot.next("interaction")).response.send_modal(modal)
    ann.submit(await opener, "7c 8c 9c")
    await asyncio.wait_for(modal.wait(), 20)
    assert field.value == "7c 8c 9c"


async def test_both_defers_can_show_a_secret(world, bot, channel, board, ann):
    ann.click(board, "Join")
    interaction = await bot.next("interaction")
    await interaction.response.defer(ephemeral=True)
    await interaction.edit_original_response(content="First secret")

    ann.slash(channel, "ping")
    interaction = await bot.next("interaction")
    await interaction.response.defer()
    await interaction.followup.send("Second secret", ephemeral=True)
    await interaction.followup.send("Kept secret", ephemeral=True)
    assert [message.text for message in channel.messages] == ["First secret", "Second secret"]
    ever_public = [version.text for version in world.versions if not version.only_for]
    assert ever_public == ["Board", "First secret", "", "Second secret"]


async def test_a_token_answers_once_and_reaches_only_its_own_messages(world, bot, board, ann):
    sent = ann.slash(board.channel, "ping")
    first = await bot.next("interaction")
    sent.send()
    second = await bot.next("interaction")
    with refused(10015):
        await first.followup.send("Too early")
    await first.response.send_message("Once", ephemeral=True)
    with refused(40060):
        await second.response.send_message("Twice")
    with refused(10008):
        await first.followup.edit_message(board.id, content="Not mine")
    with refused(10008):
        await bot.sees(board.channel).get_partial_message(sent.original.id).edit(content="No")
    follow_up = await first.followup.send("More")
    await follow_up.edit(content="Edited")
    await first.delete_original_response()
    assert [message.text for message in board.channel.seen_by(ann)] == ["Board", "Edited"]
    world.interactions.expire_tokens()
    with refused(50027):
        await follow_up.delete()


async def test_a_late_answer_is_missed(world, bot, channel, ann):
    world.interactions.answer_within = 0.01
    sent = ann.slash(channel, "ping")
    interaction = await bot.next("interaction")
    assert (await sent).missed
    with refused(10062):
        await interaction.response.defer()


async def test_closed_dms_pings_and_history(bot, channel, ann):
    dm = await bot.create_dm(discord.Object(ann.id))
    await dm.send(f"<@{ann.id}>", allowed_mentions=discord.AllowedMentions.none())
    await dm.send(f"<@{ann.id}> @everyone")
    assert [message.pings for message in ann.dm.messages] == [set(), {ann.id, "everyone"}]
    ann.dms_open = False
    with refused(50007):
        await dm.send("Hand")

    ids = [ann.chat(channel).id for _ in range(120)]
    for oldest_first, expected in [(True, ids), (False, ids[::-1])]:
        history = bot.sees(channel).history(limit=None, oldest_first=oldest_first)
        assert [message.id async for message in history] == expected


async def test_discord_py_paces_itself_by_the_bucket_headers(world, bot, channel):
    world.limits.enabled, world.limits.per_channel = True, Rate(2, 0.2)
    for _ in range(5):
        await bot.sees(channel).send("Move")
    assert (len(channel.messages), world.traffic.all_429s) == (5, 0)


async def test_limits_answer_429_but_spare_interactions(world, bot, channel, ann):
    world.limits.enabled = True
    world.limits.overall, world.limits.per_channel = Rate(3, 60), Rate(2, 60)
    world.traffic.clear()
    url, answers = f"{world.api_url}/channels/{channel.id}/messages", []
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {world.token}"}) as http:
        for _ in range(4):
            async with http.post(url, json={"content": "Move"}) as response:
                answers.append((response.status, response.headers.get("X-RateLimit-Scope")))
    assert answers == [(200, None), (200, None), (429, "user"), (429, "global")]
    ann.slash(channel, "ping")
    await (await bot.next("interaction")).response.defer()
    traffic = world.traffic
    assert (traffic.total, traffic.toward_global) == (5, 4)
    assert (traffic.all_429s, traffic.global_429s) == (2, 1)


async def test_each_token_has_a_bucket_of_its_own(world, bot, channel, ann):
    world.limits.enabled, world.limits.per_token = True, Rate(2, 60)
    answers = []
    async with aiohttp.ClientSession() as http:
        for calls in (3, 1):
            sent = ann.slash(channel, "ping")
            await (await bot.next("interaction")).response.defer()
            url = f"{world.api_url}/webhooks/{world.bot.id}/{sent.token}/messages/@original"
            for _ in range(calls):
                async with http.patch(url, json={"content": "Move"}) as response:
                    answers.append((response.status, response.headers["X-RateLimit-Remaining"]))
    assert answers == [(200, "1"), (200, "0"), (429, "0"), (200, "1")]


async def test_every_code_brings_its_status(world, bot, board):
    statuses = {
        400: [20009, 40003, 40060, 50035, 50083, 200000, 240000],
        401: [50027],
        403: [20026, 50001, 50007, 50013, 50278, 160005, 400001],
        404: [10003, 10004, 10007, 10008, 10015, 10062],
        413: [40005],
        429: [30046],
    }
    message = bot.sees(board.channel).get_partial_message(board.id)
    for status, codes in statuses.items():
        for code in codes:
            fault = world.faults.fail("PATCH", "*", code=code, times=None, retry_after=0.001)
            with pytest.raises(discord.HTTPException) as caught:
                await message.edit(content="Moved")
            assert (caught.value.status, caught.value.code) == (status, code)
            assert fault.hits == (5 if status == 429 else 1)
            fault.lift()


async def test_a_fault_strikes_only_the_calls_that_meet_its_condition(world, bot, channel, ann):
    ace = f"<:ace:{world.add_emoji('ace').id}>"
    for when, body in [
        (conditions.with_upload, lambda: {"file": upload()}),
        (conditions.with_emoji, lambda: {"content": ace}),
        (conditions.with_emoji, lambda: {"view": layout(ui.ActionRow(ui.Button(emoji=ace)))}),
        (conditions.with_components, lambda: {"view": layout(buttons("go"))}),
        (conditions.saying("Ann"), lambda: {"view": layout(ui.TextDisplay("Ann won"))}),
    ]:
        world.traffic.clear()
        fault = world.faults.fail(*conditions.ANY_ROUTE, code=200000, times=None, when=when)
        ann.slash(channel, "ping")
        interaction = await bot.next("interaction")
        for send in (
            interaction.response.send_message,
            interaction.followup.send,
            bot.sees(channel).send,
        ):
            with refused(200000):
                await send(**body())
            await send("Plain")
        assert fault.hits == world.traffic.refused == 3
        fault.lift()


async def test_a_fault_keeps_to_one_server(world, bot, channel, ann):
    here = [conditions.with_upload, conditions.within(channel.guild)]
    world.faults.fail(*conditions.ANY_ROUTE, code=50035, field="files.0", times=None, when=here)
    await bot.sees(ann.dm).send(file=upload())
    ann.slash(channel, "ping")
    for send in (await bot.next("interaction")).response.send_message, bot.sees(channel).send:
        with refused(50035, "files.0"):
            await send(file=upload())


async def test_faults_strike_before_or_after_the_effect(world, bot, channel):
    send, path = bot.sees(channel).send, "/channels/*/messages"
    world.faults.fail("POST", path, status=503)
    with pytest.raises(discord.DiscordServerError):
        await send("Lost")
    world.faults.reset("POST", path)
    with pytest.raises(OSError):
        await send("Lost")
    world.faults.reset("POST", path, after=True)
    with pytest.raises(OSError):
        await send("Arrived", nonce="move-1")
    limited = world.faults.fail("POST", path, status=429, retry_after=0.01, times=2)
    assert (await send("Repeated", nonce="move-1")).content == "Arrived"
    assert (limited.hits, [message.text for message in channel.messages]) == (2, ["Arrived"])

    world.faults.slow("POST", path, 60, after=True)
    sending = asyncio.create_task(send("Slow"))
    await channel.until(lambda: len(channel.messages) == 2)
    assert not (await asyncio.wait([sending], timeout=0.05))[0]
    sending.cancel()


async def test_lost_permissions_show_in_the_cache_and_in_errors(world, bot, channel):
    cached = bot.get_channel(channel.id)
    world.deny(channel, "attach_files")
    await bot.next("guild_channel_update")
    rights = cached.permissions_for(cached.guild.me)
    assert rights.send_messages and not rights.attach_files
    with refused(50013):
        await cached.send(file=discord.File(io.BytesIO(PICTURE), "hand.png"))
    world.deny(channel.guild, "view_channel")
    await bot.next("guild_role_update")
    assert not cached.permissions_for(cached.guild.me).view_channel
    with refused(50001):
        await bot.fetch_channel(channel.id)


async def test_threads_archive_lock_and_go_with_their_channel(world, bot, channel):
    thread = world.add_thread(channel)
    posted = await (await bot.next("thread_create")).send("Board")
    world.update_thread(thread, archived=True)
    assert (await bot.next("thread_update"))[1].archived
    with refused(50083):
        await posted.edit(content="Moved")
    await bot.sees(thread).send("Reopens")
    await posted.edit(content="Moved")
    world.delete_message(thread.messages[0])
    assert (await bot.next("raw_message_delete")).message_id == posted.id
    world.update_thread(thread, locked=True)
    assert (await bot.next("thread_update"))[1].locked
    with refused(160005):
        await bot.sees(thread).send("Locked out")
    world.delete_channel(channel)
    await bot.next("guild_channel_delete")
    with refused(10003):
        await bot.fetch_channel(thread.id)


async def test_a_private_thread_admits_only_its_members(world, bot, channel, ann):
    thread, bob = world.add_thread(channel, private_to=[ann]), world.add_person("Bob")
    with pytest.raises(LookupError):
        bob.slash(thread, "ping")
    ann.slash(thread, "ping")
    interaction = await bot.next("interaction")
    seen = interaction.channel
    assert seen.is_private() and not seen.me and not bot.get_channel(thread.id)
    assert interaction.app_permissions.send_messages_in_threads
    await interaction.response.send_message("Board")
    for call in (seen.join, lambda: seen.send("Board"), lambda: seen.fetch_member(world.bot.id)):
        with refused(50001):
            await call()

    world.add_to_thread(thread, world.bot)
    assert (await bot.next("thread_join")).me
    with refused(10007):
        await seen.fetch_member(bob.id)
    await seen.add_user(discord.Object(bob.id))
    assert (await seen.fetch_member(bob.id)).id == bob.id
    await seen.send("Board")
    await seen.leave()
    with refused(50001):
        await seen.send("Board")


async def test_a_voice_channels_chat_needs_connect(world, bot, channel, ann):
    voice = world.add_channel(channel.guild, voice=True)
    ann.slash(voice, "ping")
    interaction = await bot.next("interaction")
    assert isinstance(interaction.channel, discord.VoiceChannel)
    assert interaction.app_permissions.send_messages and not interaction.app_permissions.connect
    with refused(50001):
        await interaction.channel.send("Board")
    world.grant(channel.guild, "connect")
    await interaction.channel.send("Board")


async def test_members_are_renamed_leave_and_are_banned(world, bot, channel, ann):
    guild, seen = channel.guild, bot.get_guild(channel.guild.id)
    world.set_nickname(guild, ann, "Annie")
    assert (await seen.fetch_member(ann.id)).display_name == "Annie"
    for place, name in [(channel, "Annie"), (ann.dm, "Ann")]:
        ann.slash(place, "ping")
        assert (await bot.next("interaction")).user.display_name == name

    bob, cat = world.add_person("Bob"), world.add_person("Cat")
    world.leave(guild, ann)
    world.ban(guild, bob)
    world.grant(guild, "view_audit_log")
    world.ban(guild, cat)
    assert (await bot.next("member_ban"))[1].id == cat.id
    for person in (ann, bob, cat):
        with refused(10007):
            await seen.fetch_member(person.id)
        with refused(50278):
            await bot.sees(person.dm).send("Hand")
        with pytest.raises(LookupError):
            person.slash(channel, "ping")


async def test_an_outage_is_not_a_removal(world, bot):
    guild = world.add_guild()
    assert (await bot.next("guild_join")).shard_id == 1
    for change, event in [
        (world.begin_outage, "guild_unavailable"),
        (world.end_outage, "guild_available"),
        (world.remove_bot, "guild_remove"),
    ]:
        change(guild)
        assert (await bot.next(event)).id == guild.id


@pytest.mark.parametrize("how", ["ask_to_reconnect", "drop"])
async def test_a_resume_replays_what_was_missed(world, bot, channel, ann, how):
    getattr(world.gateway, how)()
    said = ann.chat(channel)
    assert (await bot.next("message")).id == said.id
    await world.until(lambda: world.gateway.resumes == 2)
    assert len(world.gateway.identifies) == 2


async def test_a_new_session_learns_what_happened_meanwhile(world, bot, channel):
    world.gateway.invalidate()
    world.delete_channel(channel)
    added = world.add_channel(channel.guild)
    guild = await bot.next("guild_available")
    assert [each.id for each in guild.channels] == [added.id]
    await world.until(lambda: world.gateway.connected)
    assert (len(world.gateway.identifies), world.gateway.resumes) == (4, 0)


async def test_the_gateway_refuses_connections_and_checks_the_token(world):
    async with aiohttp.ClientSession() as http:
        world.gateway.refuse()
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await http.ws_connect(world.gateway_url)
        world.gateway.accept()
        async with http.ws_connect(world.gateway_url) as socket:
            for token in (world.token, "wrong"):
                intents = discord.Intents(members=True).value
                await socket.send_json({"op": 2, "d": {"token": token, "intents": intents}})
            assert [frame.json()["op"] async for frame in socket] == [10, 0]
    assert (socket.close_code, world.gateway.privileged_intents) == (4004, {"members"})
    async with Puppet() as bot:
        with pytest.raises(discord.LoginFailure):
            await bot.login("wrong")


async def test_a_process_is_killed_restarted_and_terminated(world, channel, board, ann, tmp_path):
    world.network.latency = 0.02
    async with BotProcess(world, tmp_path, BARE_BOT) as bot:
        clicks = await asyncio.gather(*(ann.click(board, "Join") for _ in range(20)))
        assert {click.answer for click in clicks} == {Answer.DEFERRED_UPDATE}
        assert min(click.latency for click in clicks) >= 0.02
        assert await bot.kill() == -signal.SIGKILL
        await bot.start()
        world.gateway.invalidate()
        await world.until(lambda: world.gateway.connected)
        assert (await ann.slash(ann.dm, "ping")).answer is Answer.THINKING
        assert await bot.terminate() == 0
    assert (world.commands.syncs, world.gateway.privileged_intents) == (1, set())


async def test_the_guard_blocks_and_records(world, tmp_path):
    # Only the audit events are raised: nothing is connected to or looked up.
    script = """
import sys
for event in [
    ("socket.connect", None, ("127.0.0.1", 80)),
    ("socket.connect", None, ("192.0.2.1", 80)),
    ("socket.getaddrinfo", "localhost", 80, 0, 0, 0),
    ("socket.getaddrinfo", "example.invalid", 80, 0, 0, 0),
]:
    try:
        sys.audit(*event)
        print("passed")
    except PermissionError:
        print("blocked")
"""
    bot = BotProcess(world, tmp_path, [sys.executable, "-c", script])
    with pytest.raises(AssertionError, match="did not become ready"):
        await bot.start()
    assert bot.output.split() == ["passed", "blocked", "passed", "blocked"]
    assert bot.blocked == ["socket.connect ('192.0.2.1', 80)", "socket.getaddrinfo example.invalid"]
