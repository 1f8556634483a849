"""The words for every refusal that is not one game's own: why not, and what would work."""

from bot.engine.refusal import Refusal
from bot.ui.news import narrate
from bot.ui.presenter import AnyPresenter, Wording
from bot.ui.stage import Stage
from bot.ui.text import code, count, duration, listed, literal, rank_word, when

SIGN = "🚫"
_OPEN_ONE = "Open one with `/leader`, `/valepaska` or `/burnout`."

SHARED: Wording = {
    # Typing
    "unreadable": lambda text: (
        f"I can't read “{literal(text)}” as a card. Type cards like `7c`, `10h`, `qs` or `jk`."
    ),
    "unreadable_rank": lambda text: (
        f"I can't read “{literal(text)}” as a rank. Type one like `7`, `10`, `q` or `ace`."
    ),
    "unreadable_suit": lambda text: f"I can't read “{literal(text)}” as a suit.",
    "too_long": lambda limit: f"That is too long. Keep it to {limit} characters.",
    "needs_suit": lambda rank: f"Which {rank_word(rank)}? Add its suit, as in `7c`.",
    "ambiguous": lambda cards: f"Which one: {listed([code([one]) for one in cards], 'or')}?",
    "not_held": lambda cards, hand: f"You don't hold {code(cards)}. Your hand is {code(hand)}.",
    "named_too_often": lambda card, held: (
        f"You hold only {held} of {code([card])}. Name each card once."
    ),
    "rank_not_held": lambda rank, hand: (
        f"You don't hold enough {rank_word(rank, True)} for that. Your hand is {code(hand)}."
    ),
    "one_card": "Name exactly one card, like `7c`.",
    # Playing
    "no_such_move": "This game has no such move. `/hand` shows the ones that you can make.",
    "not_your_turn": lambda name: f"It's {name}'s turn. Your panel lights up when it is yours.",
    "already_out": "You are out of this game. You can watch the board, or `/leave`.",
    "game_over": "The game is over. Tap **Rematch** on the board for another.",
    "stale": "The game has moved on since that button was drawn. Use the ones on your panel now.",
    "crossed": lambda news: (
        f"That crossed with a new move: {news} If you still mean it, send it again."
    ),
    "no_hints": "Hints are off with two or more people. The host can allow them with `/hint`.",
    "nothing_to_decide": "You have nothing to decide just now. Ask again on your turn.",
    # Tables
    "no_table": f"There is no table here. {_OPEN_ONE}",
    "no_seat": f"You have no seat at any table. Go to a server's channel. {_OPEN_ONE}",
    "seated_elsewhere": lambda channel: (
        f"There is no table here. Yours is in <#{channel}>: play there, or in our DM."
    ),
    "no_table_takes": lambda channels: (
        "None of your tables can take that move now. Try it in the one that you mean: "
        f"{listed([f'<#{channel}>' for channel in channels], 'or')}."
    ),
    "table_over": f"That table has ended. {_OPEN_ONE}",
    "table_here": "There is already a table here. `/table` shows it; a thread can hold another.",
    "outsider": "You have no seat in this game now. You can watch, and join the next one.",
    "not_seated": "You haven't sat down. Tap **Join**, or use `/join`.",
    "already_seated": "You are already seated. `/hand` shows your panel.",
    "already_dealt": "The cards are already dealt. That has to wait for the next game.",
    "not_dealt": "The cards aren't dealt yet. The host deals with **Start** or `/start`.",
    "table_full": "Every seat is taken. The host can free one with `/unseat`.",
    "host_only": "Only the host can do that. Ask them, or open a table of your own in a thread.",
    "host_starts": lambda at: f"The host deals. If they stay silent, you can, {when(at)}.",
    "too_few": lambda more: (
        f"This game needs {count(more, 'more player')}. Wait for friends, or tap **Add computer**."
    ),
    "too_many_computers": lambda most: (
        f"This game has seats for {count(most, 'computer')} at most."
    ),
    "no_such_player": "That player has no seat at this table. `/table` shows who has.",
    "name_a_player": "Name one seat to free: a `player` or a `computer`.",
    "already_voted": "You have already voted to end it. The others can add theirs with `/end`.",
    "confirm_leave": "Leaving now gives up the game. Use `/leave` to confirm.",
    "bad_timer": lambda least, most: (
        f"The timer is 0 for none, or from {duration(least)} to {duration(most)}."
    ),
    "bad_rule": lambda rule: f"That is no value for `{rule}`. Pick one that the command offers.",
    "stake_fixed": "The stake is fixed once a second person sits. Open a new table to change it.",
    "cannot_pay": lambda user, amount, balance: (
        f"That takes {count(amount, 'chip')}, and <@{user}> has {balance:,} to hand. Wallets are "
        "topped up once a day; a table with a computer, or a stake of 0, costs nothing."
    ),
    # Servers
    "not_installed": "I'm not a member of this server. Ask an admin to add me with my invite link.",
    "missing_permissions": lambda names: (
        f"I can't run a table here without **{listed(names)}**. Ask an admin, or try elsewhere."
    ),
    "thread_locked": "This thread is locked, so a board could not be kept up. Try another place.",
    "wrong_channel": lambda channels: (
        f"Tables on this server open in {listed([f'<#{one}>' for one in channels], 'or')}."
    ),
    "game_off": "This server has turned that game off. `/help` lists the others.",
    "chips_off": "This server plays without wallets. An admin can change that: `/admin settings`.",
    "admins_only": "That needs the **Manage Server** permission. Ask an admin.",
    "no_such_table": "This server has no such open table. `/admin tables` lists them.",
    "no_such_game": "This server has no such finished game. `/replay` suggests the latest.",
    "still_seated": lambda channel: f"You are seated in <#{channel}>. Finish or `/leave` first.",
    # Limits and faults
    "guild_full": lambda limit: f"This server has {limit} open tables. Wait for one to end.",
    "player_full": lambda limit: f"You are at {limit} tables already. Finish or `/leave` one.",
    "too_fast": "That's too many at once. Wait a second and try again.",
    "unknown_control": "I no longer know that control. `/hand` and `/table` bring fresh ones.",
    "not_saved": "I couldn't save that, so nothing has changed. Try again, or tell an admin.",
    "fault": "Something went wrong on my side. `/hand` shows where you stand; please try again.",
}


def explain(
    refusal: Refusal, presenter: AnyPresenter | None = None, stage: Stage | None = None
) -> str:
    own = presenter.refusals if presenter else {}
    words = own.get(refusal.reason) or SHARED[refusal.reason]
    if isinstance(words, str):
        return f"{SIGN} {words}"
    facts = dict(refusal.facts)
    if "seat" in facts and stage:
        facts["name"] = stage.name(facts.pop("seat"))
    if "event" in facts and presenter and stage:
        facts["news"] = narrate(facts.pop("event"), presenter, stage)
    return f"{SIGN} {words(**facts)}"
