"""Chooses the news, and words it: the table's events here, the game's through its presenter."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.engine.game import Event
from bot.engine.seats import put
from bot.tables.public import Presence
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter, Display
from bot.ui.stage import Stage
from bot.ui.text import ordinal

_TABLE_EVENTS = {
    "dealt": N_("{name} dealt."),
    "out": N_("{name} is out, in {place} place."),
    "timed_out": N_("{name} ran out of time, so a computer made the move."),
    "away": N_("{name} is away; a computer plays for them."),
    "back": N_("{name} is back."),
    "left": N_("{name} left the game."),
    "stalled": N_("{name} held up the game for too long, and so has left it."),
    "departed": N_("{name} is no longer on this server, and so has left the game."),
    "removed": N_("A moderator took {name} out of the game."),
    "stand_in_out": N_("The computer in {name}'s seat is out, and takes no place."),
    "auto_played": N_("{name} had no choice, so the move made itself."),
    "only_move": N_("You had no choice, so the move made itself."),
    "quiet_move": N_("⚡ Your only move made itself."),
    "hints_allowed": N_("{name} allowed hints for everyone."),
    "stakes_returned": N_("An admin returned the stakes. Wallets are out of this game."),
    "took_over": N_("{name} took over a computer's seat."),
    "handed_back": N_("{name} plays that seat again."),
    "stood_up": N_("{name} left the table."),
    "voted": N_("{name} voted to end the game."),
    "concluded": N_("Only computers were left, so the game ended here."),
}
_GOINGS = frozenset({"away", "left", "stalled", "departed", "removed", "stood_up"})
"""After one of these, a computer plays the seat."""
_HOW_MADE = {
    **dict.fromkeys(("auto_played", "only_move"), N_("⚡ The only move, so it made itself.")),
    "timed_out": N_("⏱ Time ran out, so a computer moved."),
}
"""These events come just before those of the move."""
_SMALL_NEWS = frozenset({"dealt", "quiet_move"})
"""The table's events that need not stay until they are seen."""
_ROUND_ENDINGS = frozenset({"went_out", "exhausted"})
"""Like a round's moves, these are no news once the next `round` is dealt."""
_MOST_LISTED = 8
_LINE = 50
"""How many characters of small print fit across a phone."""


class _Item(NamedTuple):
    """An event, with how it came about."""

    event: Event
    by_computer: bool
    how: str
    """A key of `_HOW_MADE`, or ""."""
    is_big: bool
    is_move: bool
    """It is a seat's move, and not something that followed from one."""

    @property
    def is_stand_in(self) -> bool:
        return self.by_computer and not self.is_big

    @property
    def is_choice(self) -> bool:
        """Says whether it is a move that its seat's owner made, who has so seen the table."""
        return self.is_move and not (self.by_computer or self.how)


def narrate(event: Event, presenter: AnyPresenter, stage: Stage, by_computer: bool = False) -> str:
    """Returns one event as a sentence. A move `by_computer` is not told in its seat's name."""
    if words := _TABLE_EVENTS.get(event.kind):
        place = ordinal(event.amount) if event.kind == "out" else ""
        return _(words, name=stage.name(event.seat), place=place)
    if by_computer and event.kind not in presenter.big_events:
        stage = with_stand_ins(stage, [event.seat])
    return presenter.narrate(event, stage)


def with_stand_ins(stage: Stage, seats: Iterable[int | None]) -> Stage:
    """Returns a stage on which some seats go by the name of their owner's computer."""
    names = stage.names
    for seat in seats:
        if seat is not None:
            # Translators: stands for a name, in any sentence. It cannot be inflected.
            names = put(names, seat, _("{name}'s computer", name=stage.name(seat)))
    return replace(stage, names=names)


def latest(presenter: AnyPresenter, stage: Stage) -> list[str]:
    """Returns a sentence for each of the latest events, oldest first."""
    sentences = []
    before: dict[int | None, str] = {}
    for event, absent in _attributed(stage):
        by_computer = absent or before.get(event.seat) == "timed_out"
        sentences.append(narrate(event, presenter, stage, by_computer))
        before[event.seat] = event.kind
    return sentences[-_MOST_LISTED:]


def line(
    presenter: AnyPresenter,
    display: Display,
    stage: Stage,
    headlined: bool,
    reader: int | None = None,
    brief: bool = False,
) -> str:
    """Tells what a seat has missed since it last moved, or with no `reader` what anybody has.

    Big news comes first, and then the moves in their order. The latest event is always told, unless
    the board's headline is shown and tells it. Big news and what befell the reader may take a
    second line; other moves are told as far as the first has room. A `brief` line tells even the
    latest event only if that fits beside what matters most.
    """
    items = _still_true(_items(presenter, display, stage), over=bool(stage.winners))
    missed = _missed(items, display, stage, reader)
    opening = ""
    if headlined:
        missed = _less_the_headline(missed, items, display)
        moves = [item for item in items if item.is_move]
        opening = "" if moves and moves[-1].by_computer else display.news

    # Each sentence is known by where its newest event is, and the newest come first.
    sentences = {}
    for group in sorted(_merged(missed, items, presenter, reader), key=max, reverse=True):
        if len(group) > 1:
            stand_ins = [items[at].event.seat for at in group if items[at].is_stand_in]
            events = [items[at].event for at in group]
            sentence = presenter.sum_up(events, with_stand_ins(stage, stand_ins))
        else:
            is_latest = group == [len(items) - 1]
            sentence = _sentence(items[group[0]], presenter, display, stage, is_latest, reader)
        sentences[max(group)] = sentence
    big = [at for at in sentences if items[at].is_big]
    own = [at for at in sentences if reader is not None and items[at].event.seat == reader]
    befell = _last_befell([at for at in own if at not in big], items)
    last_move = _last_move(items)
    first = [at for at in own if at in big or (at in befell and at > last_move)]
    urgent = [*first, *big, *befell]
    newest = [at for at in sentences if at == len(items) - 1]

    told = set([*urgent[:1], *newest][: 1 if brief else 2])
    for wanted, room in ((newest, 2 * _LINE), (urgent, 2 * _LINE), (list(sentences), _LINE)):
        for at in wanted:
            if len(" ".join((opening, *(sentences[one] for one in told | {at})))) > room:
                break
            told.add(at)
    in_order = sorted(told, key=lambda at: (at not in big, at))
    return " ".join(filter(None, (opening, *(sentences[at] for at in in_order))))


def _last_befell(own: list[int], items: list[_Item]) -> list[int]:
    """Picks from a seat's events, newest first, those of the last move that touched it unasked."""
    since = _last_move(items[: max(own, default=-1) + 1])
    return [at for at in own if at >= since and not items[at].is_choice]


def _last_move(items: list[_Item]) -> int:
    """Returns where the latest move of any seat is. A stock that is turned over is nobody's."""
    moves = (at for at, item in enumerate(items) if item.is_move and item.event.seat is not None)
    return max(moves, default=0)


def _attributed(stage: Stage) -> list[tuple[Event, bool]]:
    """Returns the latest events, each with whether a computer was standing in for its seat."""
    absent: set[int | None] = {
        at for at, seat in enumerate(stage.seats) if seat.presence is not Presence.HERE
    }
    events = []
    for event in reversed(stage.recent):
        if event.kind in _GOINGS:
            absent.discard(event.seat)
        elif event.kind == "back":
            absent.add(event.seat)
        events.append((event, event.seat in absent))
    return events[::-1]


def _items(presenter: AnyPresenter, display: Display, stage: Stage) -> list[_Item]:
    """Classifies the latest events. One that says how a move was made is folded into the move's."""
    pending: dict[int | None, str] = {}
    items = []
    for event, by_computer in _attributed(stage):
        kind = event.kind
        if kind in _HOW_MADE:
            pending[event.seat] = kind
            continue
        is_big = kind in presenter.big_events or (kind in _TABLE_EVENTS and kind not in _SMALL_NEWS)
        is_move = not (is_big or kind in _TABLE_EVENTS or kind in display.automatic)
        items.append(_Item(event, by_computer, pending.pop(event.seat, ""), is_big, is_move))
    return items


def _still_true(items: list[_Item], over: bool) -> list[_Item]:
    """Drops overtaken comings and goings, old notes to oneself, and who plays a game now `over`."""
    comings_and_goings = {*_GOINGS, "back", "took_over", "handed_back"}
    newest = {one.event.seat: one for one in items if one.event.kind in comings_and_goings}
    return [
        one
        for one in items
        if (one.event.kind not in comings_and_goings or one is newest[one.event.seat])
        and (one.event.kind != "quiet_move" or one is items[-1])
        and not (over and one.event.kind in ("away", "back", "handed_back"))
    ]


def _missed(items: list[_Item], display: Display, stage: Stage, reader: int | None) -> list[int]:
    """Returns where the events are that are still news, counting from a move that was chosen."""
    moved_at = {item.event.seat: at for at, item in enumerate(items) if item.is_choice}
    dealt = max((at for at, item in enumerate(items) if item.event.kind == "round"), default=0)
    current = [
        at
        for at, item in enumerate(items)
        if at >= dealt or not (item.event.kind in _ROUND_ENDINGS or item.is_move)
    ]
    if reader is not None:
        return [at for at in current if at >= moved_at.get(reader, 0)]
    people = (at for at, seat in enumerate(stage.seats) if seat.is_here and at not in display.out)
    seen_by_all = min((moved_at.get(seat, 0) for seat in people), default=0)
    last_move = _last_move(items)
    return [at for at in current if at >= last_move or (at >= seen_by_all and items[at].is_big)]


def _less_the_headline(missed: list[int], items: list[_Item], display: Display) -> list[int]:
    """Drops the events that the headline tells, but for a move that was not its player's own."""
    newest = {items[at].event.kind: at for at in missed}
    told = {
        at
        for kind, at in newest.items()
        if kind in display.told
        and (kind in display.automatic or not (items[at].by_computer or items[at].how))
    }
    return [at for at in missed if at not in told]


def _merged(
    missed: list[int], items: list[_Item], presenter: AnyPresenter, reader: int | None
) -> list[list[int]]:
    """Groups the events that one sentence can tell. The reader's and stand-ins' stay apart."""
    groups: dict[object, list[int]] = {}
    for at in missed:
        event = items[at].event
        merges = event.kind in presenter.merged_events and not items[at].how
        alike = event.kind, event.seat == reader, items[at].is_stand_in
        groups.setdefault(alike if merges else at, []).append(at)
    return list(groups.values())


def _sentence(
    item: _Item,
    presenter: AnyPresenter,
    display: Display,
    stage: Stage,
    is_latest: bool,
    reader: int | None,
) -> str:
    """Tells one event. Only the latest says how it was made, and a panel has its own timeout."""
    event, timed_out = item.event, item.how == "timed_out"
    says_how = is_latest and item.how and not (timed_out and event.seat == reader)
    by_computer = item.by_computer or (timed_out and not says_how)
    parts = [narrate(event, presenter, stage, by_computer)]
    if is_latest and event.seat in display.on_last_card and event.cards:
        parts.append(_("**Last card!**"))
    if says_how:
        parts.append(_(_HOW_MADE[item.how]))
    return " ".join(parts)
