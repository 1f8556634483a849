"""A Discord on 127.0.0.1, REST and gateway, for a real bot in a process of its own.

    async with Loopback(rate_limits=False) as discord:
        channel = discord.add_channel(discord.add_guild())
        ann, bob = discord.add_person("Ann"), discord.add_person("Bob", dms_open=False)
        async with BotProcess(discord, tmp_path) as bot:
            await ann.slash(channel, "leader")
            board = await channel.until(lambda: channel.messages and channel.messages[0])
            await bot.kill()
            await bot.start()
            assert not (await bob.click(board, "Join")).missed
            await discord.until(lambda: "Bob" in board.text)

Loopback(shards=1, latency=0.0, rate_limits=True, record=True)
    `latency` is a round trip in seconds, half of it each way; change it as `network.latency`.
    `record=False` keeps no calls, message versions or attachment bytes. The world outlives
    the bot, and whatever happens while it is down shows in its next READY and GUILD_CREATE.
    A call to a route that is missing here is raised when the block ends.

The world
    add_guild, add_channel(guild, voice=), add_person(name, admin=, dms_open=)
    add_thread(channel, private_to=[ann, discord.bot]), add_to_thread, remove_from_thread
        A private thread admits only its members, and a voice channel needs "connect". Where the
        bot is not admitted, commands reach it with the usual permissions, but its calls get 50001.
    delete_message, delete_channel, update_thread(thread, locked=, archived=)
    deny(channel or guild, "attach_files", ...)   "view_channel" ends access; no names restores
    grant(guild, "connect", ...)                  beyond the invite link's; no names takes back
    leave(guild, person), set_nickname(guild, person, text)   no event without a privileged intent
    ban(guild, person)   the event needs the moderation intent and "view_audit_log" or "ban_members"
    emojis (the application's, by id; each has a name and an image), add_emoji(name)
    owner (set it to a person), application (fields to change, such as `bot_public`)
    remove_bot, invite_bot, begin_outage, end_outage, forget_nonces
    post(channel, content=, components=, flags=)  a message of the bot's, made without it
    person.dm is a channel; person.dms_open can be set at any time

People act at once, so `asyncio.gather(ann.click(...), bob.click(...))` is a race
    slash(channel, "admin end", option=value), autocomplete(channel, "play", cards="7")
    click(message, label), select(message, value, ..., menu=), submit(opener, text, ...), chat
    submit_label(typed, typed.choices[0])   runs the command with a label, as a phone may
    What no client could send (an unknown option, a hidden message, a server's command in a DM)
    raises LookupError. Lengths, ranges and default permissions are not enforced, so that the
    bot's own checks can be tested.

An Interaction, awaited, returns itself when it is answered or after 3 s
    missed, latency (until the answer takes effect), answer (an Answer), choices, modal
    said (the answer's text, whatever has been edited since)
    original, messages (those it created), await reply() (the first that is past "thinking…")
    send() repeats the same id; `expired = True` ends its token
    discord.interactions: answer_within, token_lifetime, expire_tokens(), give_up(), missed

Reading and waiting
    channel.messages (not ephemeral), channel.seen_by(person)
    message.text, buttons, menus, attachments, only_for, pings, edits, written_at, deleted
    discord.versions     a snapshot of every message after every write, to search for leaks
    discord.watchers     functions that are called with each message as it is written
    await discord.until(predicate, seconds=20) returns the predicate's first true value.
    channel.until does the same but wakes only for that channel: use it under load.

Calls, limits and faults
    discord.traffic      total, refused, toward_global, all_429s, global_429s, toward_ban,
                         by_route, by_status, by_code, calls, clear()
    discord.limits       enabled, overall = Rate(50, 1), per_channel = Rate(5, 5) for each route;
                         an interaction's token has only per_token = Rate(5, 2), its callback none
    discord.faults       fail("PATCH", "/channels/*", status=503 or code=50013), reset(...),
                         slow(..., seconds), each with times= and after=; clear()
                         Each returns a fault, which counts its `hits` and ends with `lift()`.
                         A code brings its own status; 50035 names `field=`, and 30046 is a 429.
                         fail(*ANY_ROUTE, code=400001, when=[with_upload, within(guild)])
                         strikes only some calls: see `conditions` for the routes and conditions.
    discord.commands     by_name, syncs, contexts("admin") == {"guild"}
    discord.gateway      ask_to_reconnect(), drop(), invalidate(), close(code), refuse(seconds),
                         accept(), go_silent(); connected, identifies, resumes, refusals,
                         close_codes, member_requests, privileged_intents, heartbeat_interval

Bodies are held to the documented limits, and a 50035 gives the path to the field. An emoji on a
control must be Unicode's or the application's. A menu whose `min_values` is 0 must
say `required: false`, and Components V2 after "thinking…" must be an edit, not a follow-up.

BotProcess(discord, folder, command=(CARDNIGHT, "run"), env={})
    start(), spawn() (no waiting), says(text), wait(), terminate(), kill(); output, database, pid
    `start` returns when the shards have identified, about 2 s before discord.py's `on_ready`:
    to wait for that, use `says`. A wait that fails kills the bot and shows its output.
    BARE_BOT is the command of a bot that only acknowledges. It registers /ping if nothing is.
    An audit hook stops what Python's sockets address outside loopback and lists it in
    `blocked`; leaving the block kills the bot and asserts that the list is empty.
    A client in the test's own process has no such guard. Point `Route.BASE` at `api_url` and
    `DiscordWebSocket.DEFAULT_GATEWAY` at `gateway_url` before it logs in.

It follows Discord's documentation and discord.py, and was never compared with Discord itself.
These are guesses: a guild in an outage answers 503; a live token works without channel
permissions; a locked thread takes only ephemeral messages; a person's action reopens an archived
thread; the nonce of a deleted message answers 10008; a refused callback can be tried again; the
sizes of the buckets; the statuses of 20009, 20026, 240000 and 400001, which the documentation does
not give. Gateway frames are not compressed.
"""

from .interactions import Answer, Interaction
from .limits import Rate
from .model import Channel, Control, Guild, Message
from .people import Person
from .process import BARE_BOT, CARDNIGHT, BotProcess
from .server import Loopback

__all__ = [
    "BARE_BOT",
    "CARDNIGHT",
    "Answer",
    "BotProcess",
    "Channel",
    "Control",
    "Guild",
    "Interaction",
    "Loopback",
    "Message",
    "Person",
    "Rate",
]
