"""Drawing and encoding a panel's picture, against only encoding its pixels as a plain RGB PNG."""

from collections.abc import Iterator
from io import BytesIO
from random import Random

from PIL import Image

from benchmarks.measure import Row, race
from bot.engine.cards import pack
from bot.ui.pictures import band_of, board, render
from bot.ui.pictures.scenes import BoardScene, Chair, Face, Group, HandScene, PanelScene, Spot
from bot.ui.presenter import faces, stock_spot

HANDS = 30
SIZES = range(5, 12)
NAMES = ("Annabelle", "Bo", "Cyrus", "Dee")
MOST_BYTES = 25_000


def random_hand(random: Random) -> HandScene:
    cards = sorted(random.sample(pack(), random.choice(SIZES)))
    return HandScene((Group(tuple(Face(card, random.random() < 0.2) for card in cards)),))


def random_table(random: Random) -> BoardScene:
    turn, pile = random.choice(NAMES), tuple(random.sample(pack(), 3))
    chairs = tuple(Chair(name, random.choice(SIZES), on_turn=name == turn) for name in NAMES)
    middle = (stock_spot(random.randrange(1, 30)), Spot("Pile", faces(pile, pile[-1:])))
    return BoardScene(chairs, middle, "Follow the Leader")


def plain_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def afresh(panels: list[PanelScene]) -> list[bytes]:
    band_of.cache_clear()
    board._heap.cache_clear()
    return [render(panel) for panel in panels]


def rows() -> Iterator[Row]:
    random = Random(0)
    panels = [PanelScene(random_table(random), random_hand(random)) for _ in range(HANDS)]
    one_table = [PanelScene(panels[0].table, panel.hand) for panel in panels]
    pictures = afresh(panels)
    images = [Image.open(BytesIO(picture)).convert("RGB") for picture in pictures]

    def plainly() -> int:
        return len([plain_png(image) for image in images])

    whole = race(lambda: len(afresh(panels)), plainly)
    yield whole.row("A panel picture against a plain PNG", "ms", 1e3, most=0.25)
    shared = race(lambda: len(afresh(one_table)), plainly)
    yield shared.row("The same once its table has been drawn", "ms", 1e3, most=0.125)
    largest = max(map(len, pictures))
    yield Row("The largest", f"{largest / 1000:.1f} KB", "at most 25", largest <= MOST_BYTES)
