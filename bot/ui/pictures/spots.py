"""The middle of the board: the stock, the pile and whatever else lies on the table."""

from collections.abc import Sequence
from functools import lru_cache

from bot.ui.pictures.cards import CardSize, card_sprite, empty_place
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import Spot
from bot.ui.pictures.sprite import INNER_WIDTH, WIDTH, Sprite, felt, plate
from bot.ui.pictures.text import label, text_width

_CARDS_HEIGHT = CardSize.LARGE.height
_STACKED_STEP = 12
_GAP = 12
_USUAL_SHARE = 220
_CAPTION_SIZE = 26
_CAPTION_HEIGHT = 42
_BADGE_SIZE = 38
_BADGE_HEIGHT = 52
_BADGE_ROOM = {CardSize.LARGE: 150, CardSize.MEDIUM: 100, CardSize.SMALL: 48}

SPOTS_HEIGHT = _CARDS_HEIGHT + _CAPTION_HEIGHT + 4


def paint_spots(picture: Sprite, spots: Sequence[Spot], top: int, two_colours: bool) -> None:
    for size in CardSize:
        heaps = [_heap(spot, size, two_colours) for spot in spots]
        needed = [heap.width + _GAP for heap in heaps]
        if sum(needed) <= INNER_WIDTH:
            break
    wanted = [max(text_width(spot.caption, _CAPTION_SIZE) + _GAP, _USUAL_SHARE) for spot in spots]
    shares = _shares(needed, wanted)
    left = (WIDTH - sum(shares)) // 2
    for spot, heap, share in zip(spots, heaps, shares, strict=True):
        x = left + share // 2
        picture.put_centred(heap, x, top + _CARDS_HEIGHT // 2)
        caption = label(spot.caption, _CAPTION_SIZE, Colour.MIST, Colour.FELT, share - _GAP)
        picture.put_centred(caption, x, top + _CARDS_HEIGHT + _CAPTION_HEIGHT // 2)
        left += share


def _shares(needed: Sequence[int], wanted: Sequence[int]) -> list[int]:
    """Each spot gets the width it needs, and as much of what it wants as there is room for."""
    extras = [max(want - need, 0) for need, want in zip(needed, wanted, strict=True)]
    granted = min(max(INNER_WIDTH - sum(needed), 0) / max(sum(extras), 1), 1)
    return [need + int(extra * granted) for need, extra in zip(needed, extras, strict=True)]


def _heap(spot: Spot, size: CardSize, two_colours: bool) -> Sprite:
    """The cards and their badge, which lies on backs but beside faces, so that it hides nothing."""
    face_up = any(face.card is not None for face in spot.faces)
    step = size.index_width if face_up else _STACKED_STEP
    cards = [
        card_sprite(face, size, two_colours, covered=place < len(spot.faces))
        for place, face in enumerate(spot.faces, 1)
    ] or [empty_place(size)]
    top_card = step * (len(cards) - 1)
    cards_width = top_card + size.width
    badge = _badge(spot.badge, _BADGE_ROOM[size]) if spot.badge else None
    badge_width = badge.width if badge else 0
    if face_up and badge:
        badge_left = cards_width + _GAP // 2
    else:
        badge_left = top_card + (size.width - badge_width) // 2
    indent = max(-badge_left, 0)
    heap = felt(size.height, indent + max(cards_width, badge_left + badge_width))
    for place, card in enumerate(cards):
        heap.put(card, indent + place * step, 0)
    if badge:
        heap.put_from(badge, indent + badge_left, size.height // 2)
    return heap


@lru_cache(maxsize=256)
def _badge(text: str, room: int) -> Sprite:
    words = label(text, _BADGE_SIZE, Colour.PAPER, Colour.SHADE, room)
    width = max(words.width + 16, _BADGE_HEIGHT)
    badge = plate(width, _BADGE_HEIGHT, 14, Colour.SHADE, Colour.FELT).copy()
    badge.put_centred(words, width // 2, _BADGE_HEIGHT // 2)
    return badge
