"""Draws a server's rankings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.storage.records import Record
from bot.ui.controls import control_id
from bot.ui.language import N_, _, counted, number
from bot.ui.names import in_markdown, readable, told_apart
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import Button, MemberMenu, Screen, buttons, menu_of, screen
from bot.ui.screens.home import home_button
from bot.ui.text import dotted, ordinal, small

PAGE = 10


@dataclass(frozen=True, slots=True)
class Rankings:
    """Holds one page of rankings."""

    game: str
    page: int
    records: Sequence[Record]
    players: int
    mine: tuple[int, int] | None
    """The reader's position, from 1, and rating."""
    usernames: Sequence[str]
    """For each record, where it is known."""


def last_page(players: int) -> int:
    return max(0, (players - 1) // PAGE)


def draw_rankings(
    rankings: Rankings, presenters: Mapping[str, AnyPresenter], shared: bool = False
) -> Screen:
    """Draws a page of rankings. One that is `shared` has nothing in it of one reader's."""
    game, page, last = rankings.game, rankings.page, last_page(rankings.players)
    names = told_apart([readable(one.name, "?") for one in rankings.records], rankings.usernames)
    lines = [
        dotted(f"`{at:>2}` **{in_markdown(name)}**", rating_of(one), games_played(one))
        for at, (name, one) in enumerate(zip(names, rankings.records, strict=True), page * PAGE + 1)
    ]
    top = screen(
        "### " + _("{game} rankings", game=_(presenters[game].title)),
        "\n".join(lines) or _("Nobody is ranked yet."),
        provisional_note(rankings.records),
    )
    if shared:
        return screen(*top.blocks, small(_("`/rankings` shows where you stand.")))
    standing, my_page = _("Finish a game with another person to be ranked."), page
    if rankings.mine:
        position, rating = rankings.mine
        my_page = (position - 1) // PAGE
        standing = _(
            "You are **{place}** of {players}, on {rating}.",
            place=ordinal(position),
            players=number(rankings.players),
            rating=number(rating),
        )

    def turn_to(label: str, target: int) -> Button:
        control = control_id("rankings", argument=f"{game}.{target}.{label}")
        return Button(_(label), control, disabled=target == page or not 0 <= target <= last)

    games = [(_(presenter.title), key) for key, presenter in presenters.items()]
    paging = buttons(
        # Translators: pages of the rankings. “Me” goes to the reader's own page.
        turn_to(N_("Previous"), page - 1),
        turn_to(N_("Next"), page + 1),
        turn_to(N_("Me"), my_page),
    )
    return screen(
        *top.blocks,
        f"\n{standing}",
        small(_("Page {page} of {pages}", page=page + 1, pages=last + 1)) if last else None,
        paging if last else None,
        # Translators: which of the games, in a menu.
        menu_of(control_id("rankings"), _("Game"), games, game),
        MemberMenu(control_id("profile"), _("A player's page")),
        buttons(home_button()),
    )


def games_played(record: Record) -> str:
    return counted("{count} game", "{count} games", record.games)


def rating_of(record: Record) -> str:
    return number(record.rating or 0) + ("?" if record.skill.is_provisional else "")


def provisional_note(records: Sequence[Record]) -> str:
    if any(one.rating is not None and one.skill.is_provisional for one in records):
        return small(_("A rating with ? is provisional: it still moves a lot."))
    return ""
