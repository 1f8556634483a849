"""Draws the board: its title, the chairs in a grid, and what lies in the middle of the table."""

import math
from collections.abc import Sequence
from functools import lru_cache

from bot.ui.language import _
from bot.ui.pictures.cards import CardSize, card_sprite, empty_place
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import BoardScene, Chair, Spot, Tone
from bot.ui.pictures.shapes import CARDS_SIGN, FLAME_SIGN
from bot.ui.pictures.sprite import INNER_WIDTH, MARGIN, WIDTH, Sprite, felt, frame, icon, plate
from bot.ui.pictures.text import label, name_tag, seat_name, text_width

TITLE_HEIGHT = 38
_CHAIRS_IN_ONE_ROW = 4
_HEIGHTS = {1: 296, 2: 368}
_CHAIR_HEIGHT = 72
_CHAIR_GAP = 6
_CHAIR_PADDING = 8
_NAME_SIZE = 28
_NOTE_SIZE = 24
_BAR_HEIGHT = 14

_CARDS_HEIGHT = CardSize.LARGE.height
_STACKED_STEP = 5
_COUNTABLE_STEP = 18
_SPOT_GAP = 14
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


def draw_chairs(scene: BoardScene) -> Sprite:
    """Draws the upper part of a board."""
    height = board_height(len(scene.chairs)) - SPOTS_HEIGHT
    picture = titled_felt(height, scene.title, scene.caption)
    _paint_chairs(picture, scene.chairs)
    return picture


def draw_spots(spots: Sequence[Spot], two_colours: bool) -> Sprite:
    """Draws the lower part of a board, which changes less often."""
    paint_spots(picture := felt(SPOTS_HEIGHT), spots, 0, two_colours)
    return picture


def board_height(seats: int) -> int:
    """Returns the board's height. Only the seats decide it, so it never jumps during a game."""
    return _HEIGHTS[_rows(seats)]


def titled_felt(height: int, title: str, caption: str) -> Sprite:
    """Returns an empty picture with a title at its top left and a caption at its top right."""
    picture, y = felt(height), TITLE_HEIGHT // 2 + 1
    right = label(caption, 24, Colour.MIST, Colour.FELT, INNER_WIDTH * 2 // 3)
    picture.put_until(right, WIDTH - MARGIN, y)
    room = INNER_WIDTH - right.width - MARGIN
    picture.put_from(label(title, 24, Colour.GOLD, Colour.FELT, room), MARGIN, y)
    return picture


def _rows(seats: int) -> int:
    return 1 if seats <= _CHAIRS_IN_ONE_ROW else 2


def _paint_chairs(picture: Sprite, chairs: Sequence[Chair]) -> None:
    columns = max(math.ceil(len(chairs) / _rows(len(chairs))), 2)
    pitch = (INNER_WIDTH + _CHAIR_GAP) // columns
    for index, chair in enumerate(chairs):
        row, column = divmod(index, columns)
        in_row = min(columns, len(chairs) - row * columns)
        left = (WIDTH - in_row * pitch + _CHAIR_GAP) // 2 + column * pitch
        top = TITLE_HEIGHT + row * (_CHAIR_HEIGHT + _CHAIR_GAP)
        picture.put(_chair(chair, index + 1, pitch - _CHAIR_GAP), left, top)


def _chair(chair: Chair, seat: int, width: int) -> Sprite:
    """Draws a seat: bright on turn, dark while waiting, and a bare outline once out."""
    if chair.on_turn:
        ground, ink, quiet_ink = Colour.GOLD, Colour.SHADE, Colour.SHADE
    elif chair.out:
        ground, ink, quiet_ink = Colour.FELT, Colour.MIST, Colour.MIST
    else:
        ground, ink, quiet_ink = Colour.SHADE, Colour.PAPER, Colour.MIST
    if ground is Colour.FELT:
        sprite = frame(width, _CHAIR_HEIGHT, radius=12).copy()
    else:
        sprite = plate(width, _CHAIR_HEIGHT, 12, ground, Colour.FELT).copy()
    upper, lower = 21, 54
    left, right = _CHAIR_PADDING, width - _CHAIR_PADDING
    name = name_tag(seat_name(chair.name, seat), seat, _NAME_SIZE, ink, ground, right - left)
    sprite.put_from(name, left, upper)

    # Translators: has finished playing, for good or ill. In a picture: about 10 letters.
    note = chair.note or (_("out") if chair.out else "")
    if chair.alarm:
        sprite.put_from(_alarm(note, right - left), left, lower)
        return sprite
    if chair.gauge:
        total = label(str(chair.gauge[0]), 30, ink, ground)
        sprite.put_from(total, left + 2, lower)
        left += max(total.width, 34) + 8
    elif chair.cards or not chair.out:
        sprite.put_from(icon(CARDS_SIGN, 22, quiet_ink, ground), left + 4, lower)
        count = label(str(chair.cards), 32, ink, ground)
        sprite.put_from(count, left + 34, lower)
        left += 38 + count.width
    if note:
        sprite.put_until(label(note, _NOTE_SIZE, quiet_ink, ground, right - left), right, lower)
    elif chair.gauge:
        _paint_bar(sprite, *chair.gauge, left, lower - _BAR_HEIGHT // 2, right - left - 2)
    return sprite


def _alarm(note: str, width: int) -> Sprite:
    tag = plate(width, 28, 8, Colour.RED, Colour.SHADE).copy()
    tag.put_centred(label(note, _NOTE_SIZE, Colour.PAPER, Colour.RED, width - 8), width // 2, 14)
    return tag


def _paint_bar(chair: Sprite, total: int, limit: int, left: int, top: int, width: int) -> None:
    share = min(total / limit, 1)
    colour = Colour.MINT if share < 0.5 else Colour.ORANGE if share < 0.8 else Colour.RED
    chair.put(plate(width, _BAR_HEIGHT, 7, Colour.LINE, Colour.SHADE), left, top)
    if total:
        filled = max(round(width * share), _BAR_HEIGHT)
        chair.put(plate(filled, _BAR_HEIGHT, 7, colour, Colour.SHADE), left, top)


def paint_spots(picture: Sprite, spots: Sequence[Spot], top: int, two_colours: bool) -> None:
    for size in _BADGE_ROOM:
        heaps = [_heap(spot, size, two_colours) for spot in spots]
        needed = [heap.width + _SPOT_GAP for heap in heaps]
        if sum(needed) <= INNER_WIDTH:
            break
    captioned = _shares(
        needed, [text_width(one.caption, _CAPTION_SIZE) + 2 * _SPOT_GAP for one in spots]
    )
    shares = _shares(captioned, [_USUAL_SHARE] * len(spots))
    left = (WIDTH - sum(shares)) // 2
    for spot, heap, share in zip(spots, heaps, shares, strict=True):
        x = left + share // 2
        picture.put_centred(heap, x, top + _CARDS_HEIGHT // 2)
        caption = _caption(spot, share - _SPOT_GAP // 2)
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
    return _plaque(spot.caption, _CAPTION_SIZE, _TAG_HEIGHT, spot.tone, room - _SPOT_GAP)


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
        badge_left = cards_width + _SPOT_GAP // 2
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
