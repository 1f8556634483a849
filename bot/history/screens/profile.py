"""Draws a player's page, and the list of their latest games. Neither has a wallet in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.history.screens.rankings import games_played, provisional_note, rating_of
from bot.storage.records import Record
from bot.tables.public import AnyPublicTable
from bot.ui.controls import control_id
from bot.ui.language import _, counted, percent
from bot.ui.names import in_markdown
from bot.ui.pictures.scenes import ChartScene, Honour, Series
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import GREEN, Block, Button, Picture, Screen, buttons, screen
from bot.ui.screens.home import home_button
from bot.ui.screens.table import replay_button, review_button
from bot.ui.text import dotted, heading, ordinal, small, when

LATEST_GAMES = 5


@dataclass(frozen=True, slots=True)
class Profile:
    user: int
    name: str
    records: Sequence[Record]
    histories: Mapping[str, tuple[int, ...]]
    """The latest ratings in each game that has any."""
    honours: tuple[Honour, ...] = ()
    against_reader: tuple[int, int] = (0, 0)
    """How often they have finished ahead of the reader, and behind."""
    sound_shares: Sequence[tuple[str, float]] = ()
    """The game and the share of sound choices of a few reviews. Only on one's own page."""


def draw_profile(
    profile: Profile, presenters: Mapping[str, AnyPresenter], shared: bool = False
) -> Screen:
    """Draws somebody's page. One that is `shared` has nothing in it of one reader's."""
    lines = (_record_lines(record, presenters[record.game]) for record in profile.records)
    page = (
        heading(in_markdown(profile.name)),
        _picture(profile, presenters),
        "\n".join(lines) or ("" if profile.honours else _("No finished games here yet.")),
        provisional_note(profile.records),
    )
    if shared:
        return screen(*page)
    ahead, behind = profile.against_reader
    # Translators: how often this player has finished ahead of the reader, and how often behind.
    duel = _("Against you: {ahead} to {behind}", ahead=ahead, behind=behind)
    games = Button(_("Games"), control_id("profile_games", 0, profile.user))
    share = Button(_("Share"), control_id("profile_share", 0, profile.user), GREEN)
    return screen(
        *page,
        duel if ahead or behind else "",
        _sound_line(profile, presenters),
        buttons(
            games if profile.records else home_button(),
            Button(_("Rankings"), control_id("rankings")),
            share if profile.records or profile.honours else None,
        ),
    )


def draw_latest_games(
    user: int, tables: Sequence[AnyPublicTable], presenters: Mapping[str, AnyPresenter], reader: int
) -> Screen:
    def blocks(table: AnyPublicTable) -> Iterator[Block]:
        users, presenter = [seat.user for seat in table.seats], presenters[table.game_key]
        place = ordinal(table.outcomes[users.index(user)].place)
        placed = _("{place} of {players}", place=place, players=len(users))
        yield dotted(f"**{_(presenter.title)}**", placed, when(table.active_at))
        review = review_button(table, presenter) if reader in users else None
        yield buttons(replay_button(table), review)

    return screen(
        heading(_("Latest games")),
        *(block for table in tables for block in blocks(table)),
        "" if tables else _("None in a channel that you can see."),
        buttons(Button(_("Back"), control_id("profile", 0, user))),
    )


def _picture(profile: Profile, presenters: Mapping[str, AnyPresenter]) -> Picture | None:
    rated = {record.game: record.rated_games for record in profile.records}
    series = tuple(
        Series(_(presenters[game].title), ratings, max(0, rated[game] + 1 - len(ratings)))
        for game, ratings in profile.histories.items()
    )
    honours = dotted(*(f"{one.label}: {one.figure}" for one in profile.honours))
    ratings = "; ".join(
        _("{game} rating from {a} to {b}", game=one.label, a=one.values[0], b=one.values[-1])
        for one in series
    )
    alt = f"{honours}\n{ratings}".strip()
    return Picture(ChartScene(series, profile.honours), alt) if alt else None


def _sound_line(profile: Profile, presenters: Mapping[str, AnyPresenter]) -> str:
    if not profile.sound_shares:
        return ""
    *earlier, (game, latest) = profile.sound_shares
    trend = " → ".join([*(str(round(100 * share)) for _game, share in earlier), percent(latest)])
    # Translators: one short line. {trend} is the share of sound choices in reviews: “55 → 62%”.
    return small(_("🎯 {game}: {trend} sound", game=_(presenters[game].title), trend=trend))


def _record_lines(record: Record, presenter: AnyPresenter) -> str:
    rating = _("rating **{rating}**", rating=rating_of(record))
    results = dotted(
        games_played(record),
        counted("{count} win", "{count} wins", record.wins),
        counted("{count} loss", "{count} losses", record.losses),
        # Translators: games won in a row.
        _("streak {wins}", wins=record.streak),
        *presenter.fun(record),
    )
    title = dotted(f"**{_(presenter.title)}**", _("unrated") if record.rating is None else rating)
    return f"{title}\n{small(results)}"
