"""Drawing and encoding a hand, against only encoding the same pixels as a plain RGB PNG."""

from collections.abc import Iterator
from io import BytesIO
from random import Random

from PIL import Image

from benchmarks.measure import Row, race
from bot.engine.cards import pack
from bot.ui.pictures import render
from bot.ui.pictures.scenes import Face, Group, HandScene

HANDS = 30
SIZES = range(5, 12)
MOST_BYTES = 15_000


def random_hand(random: Random) -> HandScene:
    cards = sorted(random.sample(pack(), random.choice(SIZES)))
    return HandScene((Group(tuple(Face(card, random.random() < 0.2) for card in cards)),))


def plain_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def rows() -> Iterator[Row]:
    random, uncached = Random(0), render.__wrapped__
    hands = [random_hand(random) for _ in range(HANDS)]
    pictures = [uncached(hand) for hand in hands]
    images = [Image.open(BytesIO(picture)).convert("RGB") for picture in pictures]

    result = race(
        lambda: len([uncached(hand) for hand in hands]),
        lambda: len([plain_png(image) for image in images]),
    )
    yield result.row("A hand picture against a plain PNG", "ms", 1e3, most=0.25)
    largest = max(map(len, pictures))
    yield Row("The largest", f"{largest / 1000:.1f} KB", "at most 15", largest <= MOST_BYTES)
