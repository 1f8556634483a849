"""What a picture shows. Scenes are hashable values, so an unchanged one is never drawn twice."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from bot.engine.cards import Card


@dataclass(frozen=True, slots=True)
class Face:
    """One card, face down if `card` is None."""

    card: Card | None
    playable: bool = False
    """Stands out from the rest of its hand."""
    wild: bool = False
    false: bool = False
    """Marked as the card that made a claim a lie."""
    fresh: bool = False
    """Just drawn: it rises like a playable card, but dims no other."""

    @property
    def raised(self) -> bool:
        return self.playable or self.fresh


@dataclass(frozen=True, slots=True)
class Group:
    """Cards that lie together."""

    faces: tuple[Face, ...]
    meld: bool | None = None
    """True for a meld, False for a group that is flagged as none, None for plain cards."""
    caption: str = ""


def tag_of(group: Group) -> str:
    """Returns what is written under a group: its caption, and a tick or a cross for a meld."""
    mark = {True: "✓", False: "✗", None: ""}[group.meld]
    return group.caption if mark in group.caption else f"{mark} {group.caption}".strip()


@dataclass(frozen=True, slots=True)
class HandScene:
    groups: tuple[Group, ...]


@dataclass(frozen=True, slots=True)
class Chair:
    """A seat on the board. Seats are numbered from 1 in the order given."""

    name: str
    """Users' text, in any script."""
    cards: int
    note: str = ""
    """A few characters: a total, a place, `away`."""
    on_turn: bool = False
    out: bool = False
    alarm: bool = False
    """The note is a warning to the others, such as `Last card`."""
    gauge: tuple[int, int] | None = None
    """A total and its limit, shown as a bar in place of the number of cards."""


class Tone(Enum):
    PLAIN = auto()
    CLAIM = auto()
    GOOD = auto()
    """With no cards, a star."""
    BAD = auto()
    BURNING = auto()
    """With no cards, a flame."""


@dataclass(frozen=True, slots=True)
class Spot:
    """Something in the middle of the table: the stock, the pile, the cards of a doubted play."""

    caption: str
    faces: tuple[Face, ...] = ()
    """Up to four; with none, an empty outline."""
    badge: str = ""
    """A few large characters over the cards: a count, or a claim such as `2 × 9`."""
    tone: Tone = Tone.PLAIN
    """Colours the badge, or else the caption."""


@dataclass(frozen=True, slots=True)
class BoardScene:
    chairs: tuple[Chair, ...]
    spots: tuple[Spot, ...]
    title: str = ""
    caption: str = ""
    """Across from the title: the round, the pot."""


@dataclass(frozen=True, slots=True)
class Strip:
    """A titled row of cards."""

    title: str
    """May hold a player's name."""
    groups: tuple[Group, ...]
    note: str = ""
    seat: int | None = None
    """A player's seat, from 1: shown beside the title, and in place of one that cannot be drawn."""
    alarm: bool = False
    """The note is bad news."""


@dataclass(frozen=True, slots=True)
class StripsScene:
    """Titled rows of cards: layouts after a round, open hands in a replay, a rule's examples."""

    strips: tuple[Strip, ...]


@dataclass(frozen=True, slots=True)
class SheetScene:
    """Everybody's cards, a row each, in the room that the board of so many seats takes."""

    strips: tuple[Strip, ...]
    seats: int
    title: str = ""
    caption: str = ""


@dataclass(frozen=True, slots=True)
class PanelScene:
    """The table, and one player's hand below it."""

    table: BoardScene | SheetScene
    hand: HandScene


@dataclass(frozen=True, slots=True)
class Finisher:
    """One player on the podium, or in the list below it."""

    name: str
    seat: int
    """The seat's number, from 1."""
    place: int
    note: str = ""
    """A few words: chips won, a total, `left the game`."""
    rating_change: int | None = None
    honoured: bool = True
    """It has earned a step, if its place has one."""


@dataclass(frozen=True, slots=True)
class PodiumScene:
    finishers: tuple[Finisher, ...]
    """Best first."""
    title: str = ""
    caption: str = ""
    finale: tuple[Spot, ...] | SheetScene = ()
    """How the game ended: the cards of the last doubt, or the last layouts."""


@dataclass(frozen=True, slots=True)
class Ranked:
    """One row of a ranking."""

    place: int | None
    name: str
    points: int
    table: int = 0
    """The number of their table, from 1, if there are several."""
    note: str = ""
    """A few characters, for the column before the points."""
    is_reader: bool = False


@dataclass(frozen=True, slots=True)
class RankingScene:
    rows: tuple[Ranked, ...]
    title: str
    caption: str
    columns: tuple[str, str, str]
    """What stands above the tables, the notes and the points."""
    footer: str = ""


@dataclass(frozen=True, slots=True)
class Series:
    """One line of a chart."""

    label: str
    values: tuple[int, ...]
    first: int = 0
    """The game after which the first value held. Before any game it is 0."""


class Mark(Enum):
    CROWN = auto()
    STAR = auto()
    FLAME = auto()
    RISING = auto()


@dataclass(frozen=True, slots=True)
class Honour:
    """Something for a player to be proud of: a few large characters, over a word or two."""

    mark: Mark
    figure: str
    label: str


@dataclass(frozen=True, slots=True)
class ChartScene:
    """Ratings, game by game, under a row of honours."""

    series: tuple[Series, ...]
    honours: tuple[Honour, ...] = ()


Scene: TypeAlias = (
    HandScene
    | BoardScene
    | SheetScene
    | PanelScene
    | PodiumScene
    | RankingScene
    | StripsScene
    | ChartScene
)
