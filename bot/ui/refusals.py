"""Words every refusal that is not one game's own: why not, and what would work."""

from collections.abc import Callable, Iterable

from bot.engine.cards import card_name, rank_name
from bot.engine.notation import Named
from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.ui.language import N_, _, counted, number
from bot.ui.news import narrate
from bot.ui.presenter import AnyPresenter
from bot.ui.stage import Stage
from bot.ui.text import code, duration, listed, literal, mention, rank_word, when

SIGN = "🚫"
_TOO_FAST = N_("That's too many at once. Wait a second and try again.")
_SOME_ZONES = ("London", "Helsinki", "New York", "Chicago", "Los Angeles")

WORDING: dict[str, str | Callable[..., str]] = {
    # Typing
    "unreadable": lambda text: _(
        "I can't read “{text}” as a card. Type cards like `7c`, `10h`, `qs` or `jk`.",
        text=literal(text),
    ),
    "unreadable_rank": lambda text: _(
        "I can't read “{text}” as a rank. Type one like `7`, `10`, `q` or `ace`.",
        text=literal(text),
    ),
    "unreadable_suit": lambda text: _(
        "I can't read “{text}” as a suit. Type one like `c`, `♥` or `spades`.", text=literal(text)
    ),
    "two_readings": lambda text, readings: _(
        "“{text}” could be {readings}. Type the one that you mean.",
        text=literal(text),
        readings=listed([_spelled(reading) for reading in readings], "or"),
    ),
    "too_long": lambda limit: counted(
        "That is too long. Keep it to {count} character.",
        "That is too long. Keep it to {count} characters.",
        limit,
    ),
    "needs_suit": lambda rank: _("Which {rank}? Add its suit, as in `7c`.", rank=rank_word(rank)),
    "ambiguous": lambda cards: _(
        "Which one: {cards}?", cards=listed([code([one]) for one in cards], "or")
    ),
    "not_held": lambda cards, hand: _(
        "You don't hold {cards}. Your hand is {hand}.", cards=code(cards), hand=code(hand)
    ),
    "named_too_often": lambda card, held: _(
        "You hold only {held} of {card}. Name each card once.", held=held, card=code([card])
    ),
    "rank_not_held": lambda rank, hand: _(
        # Translators: {ranks} is a rank in the nominative plural, such as “threes”.
        "You don't hold enough {ranks} for that. Your hand is {hand}.",
        ranks=rank_word(rank, True),
        hand=code(hand),
    ),
    "no_cards": N_("You have no cards left. Wait for the others to answer your last play."),
    "one_card": N_("Name exactly one card, like `7c`."),
    # Playing
    "no_such_move": N_("This game has no such move. `/hand` shows the ones that you can make."),
    "not_your_turn": lambda name: _(
        "It's {name}'s turn. Your panel lights up when it is yours.", name=name
    ),
    "already_out": N_("You are out of this game. You can watch the board, or `/leave`."),
    "game_over": N_("The game is over. Tap **Rematch** on the board for another."),
    "stale": N_(
        "The game has moved on since that button was drawn. Use the ones on your panel now."
    ),
    "crossed": lambda news: _(
        "That crossed with a new move: {news} If you still mean it, send it again.", news=news
    ),
    "no_hints": N_("Hints are off with two or more people. The host can allow them with `/hint`."),
    "hints_for_chips": N_(
        "Hints can't be allowed in the middle of a game for chips. Allow them in the next lobby."
    ),
    "not_silent": N_(
        "A computer can take only a seat that has held up an untimed game for ten minutes, and "
        "its owner can take it back."
    ),
    "nothing_to_decide": N_("You have nothing to decide just now. Ask again on your turn."),
    "no_hints_here": N_("This game has no hints. **Rules** is allowed."),
    # Alone
    "too_few_computers": lambda least: counted(
        "On your own, this game takes {count} computer.",
        "On your own, this game takes {count} computers.",
        least,
    ),
    "sealed": lambda until: _(
        "Others may yet play this deal, so it stays shut for now. It opens {when}.",
        when=when(until),
    ),
    # Tables
    "no_table": lambda: _("There is no table here. Open one with {games}.", games=_games()),
    "no_seat": lambda: _(
        "You have no seat at any table. Play against computers here with {games}.",
        games=_games(),
    ),
    "seated_elsewhere": lambda channel, others=(): _(
        "There is no table here. Play in {channel}, where you have a seat, or in our DM.",
        channel=_channels([channel, *others]),
    ),
    "no_table_takes": lambda channels: _(
        "None of your tables can take that move now. Try it in the one that you mean: {channels}.",
        channels=_channels(channels),
    ),
    "table_over": lambda: _("That table has ended. Open one with {games}.", games=_games()),
    "rematch_there": lambda channel: _(
        "I can't open that table from here. Try it in {channel}.", channel=_channels([channel])
    ),
    "table_here": N_(
        "There is already a table here. `/table` shows it; a thread can hold another."
    ),
    "outsider": N_("You have no seat in this game now. You can watch, and join the next one."),
    "seen_a_hand": N_(
        "You have seen one hand of this game, so you can't play another. Join the next game."
    ),
    "no_computer_there": N_("No computer is playing that seat now. `/join` shows what is open."),
    "latecomers_vote": N_(
        "Ending this game is up to those who were dealt in. You can `/leave` at no cost."
    ),
    "waiting_list_full": N_("Too many are waiting already. Open a table of your own in a thread."),
    "thread_refused": lambda cause: _(
        "Discord would not make a thread ({cause}). Try another channel, or ask an admin to run "
        "`/admin check`.",
        cause=cause,
    ),
    "thread_wait": lambda at: _(
        "Discord lets me make no more threads here for now. Try again {when}, or in another "
        "channel.",
        when=when(at),
    ),
    "thread_coming": N_("Discord is still making your thread. I'll tell you as soon as it has."),
    "not_seated": N_("You haven't sat down. Tap **Join**, or use `/join`."),
    "already_seated": N_("You are already seated. `/hand` shows your panel."),
    "already_dealt": N_("The cards are already dealt. That has to wait for the next game."),
    "not_dealt": N_("The cards aren't dealt yet. The host deals with **Start** or `/start`."),
    "table_full": N_("Every seat is taken. The host can free one with `/unseat`."),
    "host_only": N_(
        "Only the host can do that. Ask them, or take over with `/unseat` if they have been "
        "silent for two minutes."
    ),
    "host_starts": lambda at: _(
        "The host deals. If they stay silent, you can, {when}.", when=when(at)
    ),
    "host_not_silent": lambda at: _(
        "The host is still here. If they stay silent, you can free their seat {when}.",
        when=when(at),
    ),
    "was_unseated": N_(
        "You were unseated from this table. You can join the next one, or open one in a thread."
    ),
    "unseated_by_moderator": N_("A moderator freed that seat. They can join the next table."),
    "seats_held": lambda at: _(
        "Seats are kept for the last game's players for a minute. Try again {when}.", when=when(at)
    ),
    "not_your_rematch": lambda: _(
        "Every seat of this rematch is taken by its players. Open your own table with {games}.",
        games=_games(),
    ),
    "stake_changed": lambda stake: counted(
        "This table now costs {count} chip. Nothing was taken: tap **Join** if you agree.",
        "This table now costs {count} chips. Nothing was taken: tap **Join** if you agree.",
        stake,
    ),
    "too_few": lambda more: counted(
        "This game needs {count} more player. Wait for friends, or tap **Add computer**.",
        "This game needs {count} more players. Wait for friends, or tap **Add computer**.",
        more,
    ),
    "too_many_computers": lambda most: counted(
        "This game has seats for {count} computer at most.",
        "This game has seats for {count} computers at most.",
        most,
    ),
    "no_such_player": N_("That player has no seat at this table. `/table` shows who has."),
    "not_playing": N_("That player has no seat on this server. `/admin tables` lists the tables."),
    "name_a_player": N_("Name one seat to free: a `player` or a `computer`."),
    "already_voted": N_("You have already voted to end it. The others can add theirs with `/end`."),
    "confirm_leave": N_("Leaving now gives up the game. Use `/leave` to confirm."),
    "bad_timer": lambda least, most: _(
        "The timer is 0 for none, or from {least} to {most}.",
        least=duration(least),
        most=duration(most),
    ),
    "bad_rule": lambda rule: _(
        "That is no value for `{rule}`. Pick one that the command offers.", rule=rule
    ),
    "stake_fixed": N_(
        "The stake is fixed once a second person sits. Open a new table to change it."
    ),
    "cannot_pay": lambda user, amount, balance: counted(
        "That takes {count} chip, and {name} has {balance} to hand. Wallets are topped up once a "
        "day; a table with a computer, or a stake of 0, costs nothing.",
        "That takes {count} chips, and {name} has {balance} to hand. Wallets are topped up once a "
        "day; a table with a computer, or a stake of 0, costs nothing.",
        amount,
        name=mention(user),
        balance=number(balance),
    ),
    # Servers
    "not_installed": N_(
        "I'm not a member of this server. Ask an admin to add me with my invite link."
    ),
    "missing_permissions": lambda names: _(
        "I can't run a table here without **{permissions}**. Ask an admin, or try elsewhere.",
        permissions=listed(names),
    ),
    "text_channel_only": N_("That takes a text channel, and not a thread, a forum or a call."),
    "too_late_for_form": N_("Discord is slow just now, so that could not open. Try again soon."),
    "thread_locked": N_(
        "This thread is locked, so a board could not be kept up. Try another place."
    ),
    "not_in_thread": N_(
        "I'm not in this private thread, so a board could not be kept up. Mention me here to add "
        "me, and try again."
    ),
    "wrong_channel": lambda channels: _(
        "Tables on this server open in {channels}.", channels=_channels(channels)
    ),
    "game_off": N_("This server has turned that game off. `/help` lists the others."),
    "chips_off": N_(
        "This server plays without wallets. An admin can change that: `/admin settings`."
    ),
    "owner_only": N_("Only the owner of this bot can do that."),
    "admins_only": N_("That needs the **Manage Server** permission. Ask an admin."),
    "no_such_table": N_("This server has no such open table. `/admin tables` lists them."),
    "no_such_night": N_("This server has no night with that number. `/admin tables` lists them."),
    "table_or_night": N_("Give `table` or `night`, not both."),
    "which_table": lambda tables: _(
        "That player sits at several tables. Give `table` as {tables}.",
        tables=listed([f"{table} (<#{channel}>)" for table, channel in tables], "or"),
    ),
    "moderators_only": N_("That needs the **Manage Messages** permission. `/end` casts a vote."),
    "not_a_member": N_("You are no longer on that table's server, so you have left the table."),
    "no_such_game": N_(
        "No such game has finished in a channel that you can see. `/replay` suggests the latest."
    ),
    "still_seated": lambda channel, others=(): _(
        "You are seated in {channel}. Finish or `/leave` first.",
        channel=_channels([channel, *others], "and"),
    ),
    "unknown_zone": lambda text, suggestions: _(
        "I can't tell the time zone from “{text}”. Type a country, or a zone such as {zones}.",
        text=literal(text),
        zones=listed([f"`{zone}`" for zone in suggestions or _SOME_ZONES], "or"),
    ),
    "no_threads": lambda names: _(
        "That is played in threads, and I lack **{permissions}** here. An admin can give that to "
        "my role, under Server Settings, Roles, and check that this channel does not take it away.",
        permissions=listed(names),
    ),
    "no_threads_here": N_(
        "That is played in threads, which can't be made here. Try it in a text channel."
    ),
    # Limits and faults
    "guild_full": lambda limit: counted(
        "This server has {count} open table. Wait for one to end.",
        "This server has {count} open tables. Wait for one to end.",
        limit,
    ),
    "player_full": lambda limit: counted(
        "You are at {count} table already. Finish or `/leave` it.",
        "You are at {count} tables already. Finish or `/leave` one.",
        limit,
    ),
    "too_fast": _TOO_FAST,
    "double_tap": lambda at: _(_TOO_FAST),
    "too_many_tables": lambda at: _(
        "You have opened a lot of tables. You can open the next {when}, or join one now.",
        when=when(at),
    ),
    "too_many_threads": lambda at: _(
        "You have opened a lot of threads. You can open the next {when}, or use a free channel.",
        when=when(at),
    ),
    "too_many_shares": lambda at: _(
        "You have shared a lot. You can share again {when}.", when=when(at)
    ),
    "already_shared": lambda at: _(
        "That is in this channel already. It can be shared again {when}, or once it has changed.",
        when=when(at),
    ),
    "not_shared": N_("Discord would not post that. Try again, or ask an admin for `/admin check`."),
    "unknown_control": N_("I no longer know that control. `/hand` and `/table` bring fresh ones."),
    "unknown_command": N_(
        "I no longer know that command in that form. Restart Discord to get the current ones."
    ),
    "not_saved": N_("I couldn't save that, so nothing has changed. Try again, or tell an admin."),
    "interrupted": N_("That was interrupted on my side before it was done. Please try again."),
    "fault": N_(
        "Something went wrong on my side. `/hand` shows where you stand; please try again."
    ),
}
"""Each feature adds its own."""

LEAD_HOME = {"no_table", "no_seat", "table_over", "game_off", "no_such_game"}
"""The refusals that leave somebody with nothing to do, and so come with a button for home."""


def explain(
    refusal: Refusal, presenter: AnyPresenter | None = None, stage: Stage | None = None
) -> str:
    own = presenter.refusals if presenter else {}
    words = own.get(refusal.reason) or WORDING[refusal.reason]
    if isinstance(words, str):
        return f"{SIGN} {_(words)}"
    facts = dict(refusal.facts)
    if "seat" in facts and stage:
        facts["name"] = stage.name(facts.pop("seat"))
    if "event" in facts and presenter and stage:
        facts["news"] = narrate(facts.pop("event"), presenter, stage)
    return f"{SIGN} {words(**facts)}"


def _spelled(reading: Iterable[Named]) -> str:
    names = (card_name(one.card) if one.card else rank_name(one.rank) for one in reading)
    return f"`{' '.join(names)}`"


def _games() -> str:
    return listed([f"`/{key}`" for key in GAMES], "or")


def _channels(channels: Iterable[int], joiner: str = "or") -> str:
    """Mentions channels. 0 stands for private tables, which `/hand` finds."""
    return listed([f"<#{one}>" if one else "`/hand`" for one in dict.fromkeys(channels)], joiner)
