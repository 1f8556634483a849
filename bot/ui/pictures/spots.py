"""Paints the middle of the board: the stock, the pile and whatever else lies on the table."""

from collections.abc import Sequence
from functools import lru_cache

from bot.ui.pictures.cards import CardSize, card_sprite, empty_place
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import Spot, Tone
from bot.ui.pictures.shapes import FLAME_SIGN
from bot.ui.pictures.sprite import INNER_WIDTH, WIDTH, Sprite, felt, icon, plate
from bot.ui.pictures.text import label, text_width

_CARDS_HEIGHT = CardSize.LARGE.height
_STACKED_STEP = 5
_COUNTABLE_STEP = 18
_GAP = 14
_USUAL_SHARE = 190
_CAPTION_SIZE = 26
_CAPTION_HEIGHT = 44
_TAG_HEIGHT = 34
_BADGE_ROOM = {CardSize.LARGE: 200, CardSize.MEDIUM: 110, CardSize.SMALL: 48}
_INKS_AND_GROUNDS = {
    Tone.PLAIN: (Colour.PAPER, Colour.SHADE),
    Tone.CLAIM: (Colour.SHADE, Colour.PAPER),
    Tone.GOOD: (Colour.SHADE, Colour.MINT),
    Tone.BAD: (Colour.PAPER, Colour.RED),
    Tone.BURNING: (Colour.SHADE, Colour.ORANGE),
}

SPOTS_HEIGHT = _CARDS_HEIGHT + _CAPTION_HEIGHT + 2


def paint_spots(picture: Sprite, spots: Sequence[Spot], top: int, two_colours: bool) -> None:
    for size in _BADGE_ROOM:
        heaps = [_heap(spot, size, two_colours) for spot in spots]
        needed = [heap.width + _GAP for heap in heaps]
        if sum(needed) <= INNER_WIDTH:
            break
    captioned = _shares(
        needed, [text_width(one.caption, _CAPTION_SIZE) + 2 * _GAP for one in spots]
    )
    shares = _shares(captioned, [_USUAL_SHARE] * len(spots))
    left = (WIDTH - sum(shares)) // 2
    for spot, heap, share in zip(spots, heaps, shares, strict=True):
        x = left + share // 2
        picture.put_centred(heap, x, top + _CARDS_HEIGHT // 2)
        caption = _caption(spot, share - _GAP // 2)
        picture.put_centred(caption, x, top + _CARDS_HEIGHT + _CAPTION_HEIGHT // 2)
        left += share


def _shares(needed: Sequence[int], wanted: Sequence[int]) -> list[int]:
    """Gives each spot the width it needs, and as much of what it wants as there is room for."""
    extras = [max(want - need, 0) for need, want in zip(needed, wanted, strict=True)]
    granted = min(max(INNER_WIDTH - sum(needed), 0) / max(sum(extras), 1), 1)
    return [need + int(extra * granted) for need, extra in zip(needed, extras, strict=True)]


def _caption(spot: Spot, room: int) -> Sprite:
    if spot.tone is Tone.PLAIN or spot.badge:
        return label(spot.caption, _CAPTION_SIZE, Colour.MIST, Colour.FELT, room)
    return _plaque(spot.caption, _CAPTION_SIZE, _TAG_HEIGHT, spot.tone, room - _GAP)


@lru_cache(maxsize=256)
def _heap(spot: Spot, size: CardSize, two_colours: bool) -> Sprite:
    """Draws a spot's cards and badge. The badge goes beside them, but for a count on backs."""
    face_up, plain = any(face.card is not None for face in spot.faces), spot.tone is Tone.PLAIN
    step = size.index_width if face_up else _STACKED_STEP if plain else _COUNTABLE_STEP
    dims = any(face.playable for face in spot.faces)
    cards = [
        card_sprite(
            face, size, two_colours, dimmed=dims and not face.playable, covered=at < len(spot.faces)
        )
        for at, face in enumerate(spot.faces, 1)
    ] or [_in_place_of_cards(spot.tone, size)]
    top_card = step * (len(cards) - 1)
    cards_width = top_card + cards[-1].width
    letters, height = (38, 52) if plain else (50, 76)
    badge = (
        _plaque(spot.badge, letters, height, spot.tone, _BADGE_ROOM[size]) if spot.badge else None
    )
    badge_width = badge.width if badge else 0
    if badge and (face_up or not plain):
        badge_left = cards_width + _GAP // 2
    else:
        badge_left = top_card + (size.width - badge_width) // 2
    indent = max(-badge_left, 0)
    heap = felt(size.height, indent + max(cards_width, badge_left + badge_width))
    for place, card in enumerate(cards):
        heap.put_from(card, indent + place * step, size.height // 2)
    if badge:
        heap.put_from(badge, indent + badge_left, size.height // 2)
    return heap


@lru_cache(maxsize=16)
def _in_place_of_cards(tone: Tone, size: CardSize) -> Sprite:
    side = size.height - 4
    if tone is Tone.GOOD:
        return icon("★", side * 3 // 4, Colour.GOLD, Colour.FELT)
    if tone is not Tone.BURNING:
        return empty_place(size)
    flame = icon(FLAME_SIGN, side, Colour.ORANGE, Colour.FELT).copy()
    flame.put_centred(
        icon(FLAME_SIGN, side // 2, Colour.GOLD, Colour.ORANGE), side // 2, side * 7 // 10
    )
    return flame


@lru_cache(maxsize=512)
def _plaque(text: str, size: int, height: int, tone: Tone, room: int) -> Sprite:
    ink, ground = _INKS_AND_GROUNDS[tone]
    words = label(text, size, ink, ground, room)
    width = max(words.width + size // 2, height)
    plaque = plate(width, height, height // 4, ground, Colour.FELT).copy()
    plaque.put_centred(words, width // 2, height // 2)
    return plaque
