"""What a game's cog supplies, so that nothing shared has to ask which game it is serving.

Words that are constants are marked with `N_`, and translated by whoever shows them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeAlias

from bot.engine.cards import SUIT_SIGNS, Cards, card_names, rank_name
from bot.engine.game import BoardT, Choice, Event, Game, Move, RulesT, ViewT
from bot.engine.notation import read_cards
from bot.storage.records import Record
from bot.ui.controls import Picks, spell
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import Face, Group, Spot, Strip, tag_of
from bot.ui.screen import Block, Button
from bot.ui.stage import Stage
from bot.ui.text import code, dotted

Wording: TypeAlias = Mapping[str, str | Callable[..., str]]
"""For each reason a sentence, or a function from the refusal's facts to one."""


@dataclass(frozen=True, slots=True)
class Display:
    """A game's share of the public board."""

    headline: str
    """Markdown: as a rule one heading, which says who is to do what."""
    facts: str
    """The spots in words, for alt text and for those who go without pictures."""
    spots: tuple[Spot, ...]
    sizes: tuple[int, ...]
    on_turn: int | None
    out: tuple[int, ...]
    scores: tuple[str, ...] = ()
    """A few characters for each seat."""
    strips: tuple[Strip, ...] = ()
    """Shown in place of the table."""
    detail: str = ""
    """A line for what no picture can show."""
    aside: str = ""
    """A line that is not worth an edit of its own."""
    buttons: tuple[Button, ...] = ()
    last_place: str = ""
    """What the loser is called."""
    told: tuple[str, ...] = ()
    """The kinds of event of which the headline tells the latest, so that the news need not."""
    automatic: tuple[str, ...] = ()
    """The kinds of event that happen to a player at this table, without their doing anything."""
    deadline: str = ""
    """From `Stage.turn_deadline` or `Stage.deadline`."""
    news: str = ""
    """What goes with the headline, as the latest news."""
    caption: str = ""
    """A few words for the picture's corner: the round, the pot."""
    gauges: tuple[tuple[int, int], ...] = ()
    """Each seat's total and its limit, where those matter more than the size of its hand."""
    on_last_card: tuple[int, ...] = ()
    more: str = ""
    """Extra lines, shown to whoever taps More."""
    finale: tuple[Spot, ...] = ()
    """The cards that ended the game, to go under the podium. `detail` then tells of them."""
    highlight: str = ""
    """One true thing that is worth saying of a finished game."""


@dataclass(frozen=True, slots=True)
class Hand:
    """A game's share of a private panel."""

    headline: str
    """Empty for a seat that only waits, which is shown the board's."""
    groups: tuple[Group, ...]
    facts: str = ""
    controls: tuple[Block, ...] = ()
    awaited: bool = False
    """The seat has something to decide, so its panel is kept up to date with the table."""
    aside: str = ""
    """A line that is not worth an edit of its own."""
    deadline: str = ""
    picking: bool = False
    """Cards are being picked, and their controls take the room of the usual buttons."""
    tip: str = ""
    """A reminder of the rules. It shows when there is no news, or no room for that."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """A game's rules on one phone screen."""

    points: tuple[str, ...]
    examples: tuple[Strip, ...]


@dataclass(frozen=True, slots=True)
class Cue:
    """One move of a course. The learner has the first seat."""

    seat: int
    move: Move
    says: str = ""
    """To a learner whose move it is: the rule that has come up, and what to do."""
    otherwise: str = ""
    """To a learner who makes another move that the rules allow."""


@dataclass(frozen=True, slots=True)
class Course:
    """A first game, coached: a prepared position, and every move from there to the end."""

    rules: Any
    """Any that it sets also hold in the practice game that follows."""
    position: Any
    """The game's state."""
    cues: tuple[Cue, ...]
    moral: str
    """A closing sentence, shown beside the result."""
    seed: str = ""
    """The seed of any deal that follows."""


@dataclass(frozen=True, slots=True)
class RuleWords:
    """A house rule in words. Its type, limits and default are in the game's rules model."""

    title: str
    """Its name in the lobby and the form."""
    description: str = ""
    """The description of the command's option; by default the title."""
    choices: Mapping[Any, str] = field(default_factory=dict)
    """The values that the form offers, each with its label, unless the rule is a yes or no."""


@dataclass(frozen=True, slots=True)
class Typed:
    """A move as a slash command gives it."""

    verb: str
    cards: str = ""
    claim: str | None = None
    """What the player calls: a rank or a suit, in a game that asks for one."""


class Presenter(ABC, Generic[RulesT, ViewT, BoardT]):
    """Gives one game's words, pictures and controls, and reads its typed moves."""

    game: Game[RulesT, Any, ViewT, BoardT]
    title: ClassVar[str]
    blurb: ClassVar[str]
    accent: ClassVar[int]
    minutes: ClassVar[Mapping[str, int]]
    """How long each preset is likely to take: the median number of moves that four normal
    computers need, at the pace of people."""
    preset_names: ClassVar[Mapping[str, str]] = {"standard": N_("Standard"), "quick": N_("Quick")}
    rule_words: ClassVar[Mapping[str, RuleWords]]
    outside_presets: ClassVar[frozenset[str]] = frozenset()
    """House rules that choosing a preset leaves alone."""
    refusals: ClassVar[Wording]
    big_events: ClassVar[frozenset[str]] = frozenset()
    """The kinds of event that stay in the news until they have been seen."""
    merged_events: ClassVar[frozenset[str]] = frozenset()
    """The kinds of event of which the news tells several at once, through `sum_up`."""
    chapter_buttons: ClassVar[tuple[str, str] | None] = None
    """A replay's labels for skipping to where `ends_chapter`. With none, it skips ten moves."""
    picking_command: ClassVar[str] = "/play"
    """What to type in place of picking cards on a panel."""
    course: ClassVar[Course | None] = None
    """What `/learn` plays."""

    @abstractmethod
    def display(self, board: BoardT, stage: Stage) -> Display:
        """Returns the game's share of the public board."""

    @abstractmethod
    def hand(self, view: ViewT, stage: Stage, picks: Picks | None) -> Hand:
        """Returns the game's share of one seat's panel."""

    @abstractmethod
    def narrate(self, event: Event, stage: Stage) -> str:
        """Returns a sentence for one of the game's events."""

    @abstractmethod
    def lesson(self, rules: RulesT, timer: int) -> Lesson:
        """Returns these rules as `/rules` explains them."""

    @abstractmethod
    def parse(self, typed: Typed, view: ViewT) -> Move:
        """Reads a typed move, or raises `Refusal`. Whether it is legal is for the game to say."""

    @abstractmethod
    def suggest(self, option: str, typed: Typed, view: ViewT) -> Sequence[tuple[str, str]]:
        """Returns labels and values for `cards` or `claim`: only what is legal, best first."""

    @abstractmethod
    def receipt(self, move: Move, view: ViewT) -> str:
        """Confirms a typed move, given the view after it."""

    def sum_up(self, events: Sequence[Event], stage: Stage) -> str:
        """Returns one sentence for two or more events of a kind that is in `merged_events`."""
        return " ".join(self.narrate(event, stage) for event in events)

    def caution(self, move: Move, view: ViewT) -> str:
        """Returns a warning if a typed move does more than its name says, and so needs a tap."""
        return ""

    @abstractmethod
    def advise(self, choice: Choice) -> str:
        """Returns a computer's choice as a hint of one line."""

    def recall(self, move: Move) -> str:
        """Returns the sentence in which a review tells its reader what they did."""
        return _("You played {cards}.", cards=code(move.cards))

    def gain(self, hundredths: int) -> str:
        """Returns a sentence for an `Appraisal`'s `loss`: what hard's move would have gained."""
        return counted(
            # Translators: places in the finishing order, added up over the games.
            "That is a hard computer's move. In 100 such games it gains about {count} place.",
            "That is a hard computer's move. In 100 such games it gains about {count} places.",
            hundredths,
        )

    def command_for(self, move: Move) -> str | None:
        """Returns what to type for a move, where there are no buttons."""
        suit = "" if move.suit is None else SUIT_SIGNS[move.suit]
        called = rank_name(move.rank) if move.rank else suit
        words = (f"/{move.verb}", spell(move.cards, " "), f"claim:{called}" if called else "")
        return " ".join(filter(None, words))

    def can_advise(self, view: ViewT) -> bool:
        """Returns whether the seat has a choice to hint at, though nobody is waiting for it."""
        return False

    def view_after(self, choice: Choice, view: ViewT) -> ViewT | None:
        """Returns the view after following a hint, if the seat would then still have to move."""
        return None

    def picks_after(self, move: Move, view: ViewT) -> Picks | None:
        """Returns what stays picked once picked cards have made a move, given the view before."""
        return None

    def recount(self, seat: int, move: Move, stage: Stage) -> str:
        """Returns what a replay says of a move that made no event."""
        return ""

    def nudge(self, board: BoardT, seat: int) -> str | None:
        """Returns why to ping a seat during a window, if silence would cost it something."""
        return None

    def announce(self, board: BoardT) -> str | None:
        """Returns, for a slow game, a sentence for everybody who may answer the open window.

        It names no player, since AutoMod could then keep it from everybody.
        """
        return None

    def open_hand(self, view: Any) -> tuple[Group, ...]:
        """Returns a hand as a replay lays it open."""
        return (Group(faces(view.hand)),)

    def open_score(self, view: ViewT) -> str:
        """Returns a few characters that a replay shows beside a hand."""
        return ""

    def disclose(self, state: Any, pot: int) -> str:
        """Returns what a replay shows of a finished game's state, beside the hands."""
        return ""

    def ends_chapter(self, state: Any) -> bool:
        """Returns whether a state shows the outcome of a chapter, such as a round's scores."""
        return False

    def retell(self, highlight: str, name: str, score: int) -> str:
        """Returns a sentence for one of the game's `highlights`, the best of its kind."""
        return ""

    def fun(self, record: Record) -> Sequence[str]:
        """Returns this game's own lines for `/stats`."""
        return ()


AnyPresenter: TypeAlias = Presenter[Any, Any, Any]


def faces(cards: Cards, playable: Cards = ()) -> tuple[Face, ...]:
    return tuple(Face(card, playable=card in playable) for card in cards)


def backs(number: int) -> tuple[Face, ...]:
    return (Face(None),) * number


def stock_spot(cards: int, caption: str = "") -> Spot:
    """Returns a heap that lies face down, with its count on top."""
    # Translators: the face-down cards that are drawn from. In a picture.
    return Spot(caption or _("Stock"), backs(min(cards, 3)), str(cards) if cards else "")


def example(cards: str, caption: str = "", right: bool | None = None) -> Group:
    """Returns a group for a lesson, from cards as they would be typed."""
    return Group(faces(read_cards(cards)), right, caption)


def cards_in(group: Group) -> Cards:
    return tuple(face.card for face in group.faces if face.card is not None)


def describe(strips: Sequence[Strip]) -> str:
    """Returns alt text for rows of cards."""
    return "\n".join(
        dotted(f"{strip.title}: {describe_groups(strip.groups)}", strip.note) for strip in strips
    )


def describe_groups(groups: Sequence[Group]) -> str:
    said = (f"{card_names(cards_in(one))} {tag_of(one)}".strip() for one in groups if one.faces)
    return ", ".join(said) or _("no cards")
