"""Draws the daily deal: its panel's extras, the day's table, and what a player shares."""

from collections.abc import Mapping, Sequence
from datetime import date

from babel.dates import format_date

from bot.games import GAMES
from bot.solo.daily_store import Attempt, DayTable, Deal
from bot.tables.public import AnyPublicTable, Status
from bot.ui.controls import control_id
from bot.ui.language import N_, _, counted, number, spoken
from bot.ui.names import SHORT_NAME, cut, in_markdown, readable
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import BLUE, GREEN, Block, Button, Buttons, Screen, buttons, screen
from bot.ui.screens.extras import Extras
from bot.ui.text import NAME_LENGTH, dotted, heading, moment, small, when

LISTED = 5
_KEY = N_("Start to finish: 🟩 ahead, 🟨 between, 🟥 behind")


def daily_extras(table: AnyPublicTable, score: int) -> Extras:
    note, which = table.terms.note, f"{table.guild}.{table.game_key}"
    # Translators: the ranking of today's scores, not a card table.
    standings = Button(_("Today's table"), control_id("daily_table", 0, which), BLUE)
    ending: tuple[Block, ...] = (buttons(standings),)
    if table.status is Status.FINISHED:
        share = share_button(table.guild, table.game_key, note["day"])
        ending = f"**{score_line(score, note['streak'])}**", buttons(standings, share)
    return Extras(
        name=_("daily deal"),
        # Translators: {when} is a clock time.
        caption=_("Daily deal, open until {when}", when=moment(table.terms.closes_at or 0, "t")),
        ending=ending,
        leave_question=_("**Give up today's deal?** You score nothing, and can't play it again."),
    )


def draw_day(
    day: DayTable, presenter: AnyPresenter, others: Sequence[AnyPresenter], pattern: str = ""
) -> Screen:
    """Draws today's table, which shows no card. `others` are the server's other games."""
    deal, mine = day.deal, day.mine
    first: Button | None = Button(_("Play today's deal"), play_id(deal.guild, deal.game), BLUE)
    if mine and mine.score is not None:
        first = share_button(deal.guild, deal.game, deal.day) if mine.score else None
    # Translators: {when} is a relative time, such as “in 5 hours”.
    next_deal = _("Next deal {when}", when=when(deal.ends_at))
    return screen(
        *_scores(day, presenter, pattern),
        small(dotted(_finishers(day), next_deal)),
        buttons(first, _yesterday_button(deal)),
        _looking_back(day.before),
        buttons(*(Button(_(one.title), play_id(deal.guild, one.game.key)) for one in others)),
        accent=presenter.accent,
    )


def draw_past_day(
    day: DayTable, presenter: AnyPresenter, others: Sequence[AnyPresenter], pattern: str = ""
) -> Screen:
    deal = day.deal
    return screen(
        *_scores(day, presenter, pattern),
        small(_finishers(day)),
        _looking_back(day.mine),
        buttons(*(Button(_(one.title), _past_id(deal, one.game.key, deal.day)) for one in others)),
        buttons(Button(_("Play today's deal"), play_id(deal.guild, ""), BLUE)),
        accent=presenter.accent,
    )


def draw_shared(attempt: Attempt, presenter: AnyPresenter, pattern: str) -> Screen:
    """Draws a score for the channel. Whoever reads it can take up the same deal with a tap."""
    return screen(
        small(_title(presenter, attempt.day)),
        dotted(f"**{_name(attempt)}**", score_line(attempt.score or 0, attempt.streak)),
        pattern,
        small(_(_KEY)),
        buttons(Button(_("Play today's deal"), play_id(attempt.guild, attempt.game), BLUE)),
        accent=presenter.accent,
    )


def draw_morning(
    today: Deal,
    best: Sequence[Attempt],
    streak: int,
    presenters: Mapping[str, AnyPresenter],
    anonymous: bool = False,
) -> Screen:
    """Draws the morning's post. `best` has yesterday's best attempt at each game."""
    lines = (
        dotted(
            "🥇" if anonymous else f"🥇 **{_name(one)}**",
            number(one.score or 0),
            _(presenters[one.game].title),
        )
        for one in best
    )
    run = counted(
        "🔥 This server has played {count} day in a row",
        "🔥 This server has played {count} days in a row",
        streak,
    )
    # The day makes the button's id unlike any other morning's.
    play = Button(_("Play today's deal"), f"{play_id(today.guild, today.game)}.{today.day}", BLUE)
    return screen(
        heading(f"☀️ {_title(presenters[today.game], today.day)}"),
        _("Yesterday's best:") if best else "",
        "\n".join(lines),
        run if streak else "",
        buttons(play, _yesterday_button(today) if best else None),
        accent=presenters[today.game].accent,
    )


def score_line(score: int, streak: int) -> str:
    return dotted(
        _("Score: {score}", score=number(score)),
        counted("🔥 {count} day in a row", "🔥 {count} days in a row", streak),
    )


def share_button(guild: int, game: str, day: int) -> Button:
    # Translators: a button that posts the player's score in the channel.
    return Button(_("Share"), control_id("daily_share", 0, f"{guild}.{game}.{day}"), GREEN)


def play_id(guild: int, game: str) -> str:
    return control_id("daily", 0, f"{guild}.{game}")


def _title(presenter: AnyPresenter, day: int) -> str:
    dated = format_date(date.fromordinal(day), locale=spoken())
    return _("Daily deal: {game}, {date}", game=_(presenter.title), date=dated)


def _scores(day: DayTable, presenter: AnyPresenter, pattern: str) -> tuple[str, ...]:
    mine, scores = day.mine, [one.score for one in day.best]
    lines = [_line(scores.index(one.score) + 1, one, one == mine) for one in day.best]
    if mine and mine.score and mine.ranked and mine not in day.best:
        lines.append(_line(day.position, mine, True))
    return heading(_title(presenter, day.deal.day)), pattern, _own_line(mine), "\n".join(lines)


def _finishers(day: DayTable) -> str:
    return counted("{count} player has finished", "{count} players have finished", day.finishers)


def _looking_back(attempt: Attempt | None) -> Buttons:
    """Offers the review and the replay of an earlier deal."""
    if not (attempt and attempt.score):
        return buttons()
    review = Button(_("Review my last deal"), control_id("review", attempt.table))
    replay = Button(_("Replay"), control_id("replay", attempt.table))
    return buttons(review if GAMES[attempt.game].appraises else None, replay)


def _yesterday_button(today: Deal) -> Button:
    return Button(_("Yesterday's table"), _past_id(today, "", today.day - 1))


def _past_id(deal: Deal, game: str, day: int) -> str:
    return control_id("daily_past", 0, f"{deal.guild}.{game}.{day}")


def _own_line(mine: Attempt | None) -> str:
    if mine is None or mine.score is None:
        return ""
    if not mine.score:
        return _("You did not play this deal out, so it scores nothing.")
    how = _("100 for playing it out, 100 for each rival not ahead of you, ± up to 49 for the gap.")
    if not mine.ranked:
        how = _("Not ranked: the computers were upgraded while this deal was on.")
    return f"{score_line(mine.score, mine.streak)}\n{small(how)}"


def _line(position: int, attempt: Attempt, is_mine: bool) -> str:
    line = dotted(
        _name(attempt, SHORT_NAME), number(attempt.score or 0), f"🔥 {number(attempt.streak)}"
    )
    return f"`{position}` **{line}**" if is_mine else f"`{position}` {line}"


def _name(attempt: Attempt, longest: int = NAME_LENGTH) -> str:
    return in_markdown(cut(readable(attempt.name, ""), longest))
