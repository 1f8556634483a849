"""Draws the result: the first three on steps, the others below, and how the game ended."""

from collections.abc import Sequence
from itertools import takewhile

from bot.ui.language import number
from bot.ui.pictures.board import SPOTS_HEIGHT, TITLE_HEIGHT, paint_spots, titled_felt
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import Finisher, PodiumScene, SheetScene
from bot.ui.pictures.shapes import CROWN_SIGN
from bot.ui.pictures.sheet import draw_rows
from bot.ui.pictures.sprite import INNER_WIDTH, MARGIN, WIDTH, Sprite, felt, icon, plate
from bot.ui.pictures.text import label, name_tag, seat_name
from bot.ui.text import ordinal

_STEP_WIDTH = INNER_WIDTH // 3
_STEPS = {1: (140, Colour.GOLD), 2: (112, Colour.DIMMED), 3: (92, Colour.ORANGE)}
_FLOOR = TITLE_HEIGHT + 238
_ROW_HEIGHT = 46
_GAP = 14


def draw_podium(scene: PodiumScene, two_colours: bool) -> Sprite:
    honoured = list(
        takewhile(lambda one: one.honoured and one.place in _STEPS, scene.finishers[:3])
    )
    floor = _FLOOR if honoured else TITLE_HEIGHT
    others = scene.finishers[len(honoured) :]
    finale = _finale(scene, two_colours)
    height = floor + _ROW_HEIGHT * len(others) + _GAP
    picture = titled_felt(height + finale.height, scene.title, scene.caption)
    _paint_steps(picture, honoured)
    picture.fill(Colour.SHADE, 0, floor, WIDTH, height - floor)
    for at, finisher in enumerate(others):
        _paint_row(picture, finisher, floor + _GAP // 2 + _ROW_HEIGHT * at + _ROW_HEIGHT // 2)
    picture.put(finale, 0, height)
    return picture


def _finale(scene: PodiumScene, two_colours: bool) -> Sprite:
    if isinstance(scene.finale, SheetScene):
        return draw_rows(scene.finale, two_colours)
    finale = felt(SPOTS_HEIGHT + _GAP if scene.finale else 0)
    paint_spots(finale, scene.finale, _GAP, two_colours)
    return finale


def _paint_steps(picture: Sprite, finishers: Sequence[Finisher]) -> None:
    """Paints the steps, with the winner's between the second's and the third's."""
    lined_up = [*finishers[1:2], *finishers[:1], *finishers[2:]]
    for at, finisher in enumerate(lined_up):
        x = (WIDTH + (2 * at + 1 - len(lined_up)) * _STEP_WIDTH) // 2
        height, colour = _STEPS[finisher.place]
        top, room = _FLOOR - height, _STEP_WIDTH - 20
        step = plate(_STEP_WIDTH - 6, height + _GAP, 12, colour, Colour.FELT)
        picture.put(step, x - step.width // 2, top)
        picture.put_centred(_name(finisher, 32, Colour.FELT, _STEP_WIDTH - 6), x, top - 24)
        if finisher.place == 1:
            picture.put_centred(icon(CROWN_SIGN, 56, Colour.GOLD, Colour.FELT), x, top - 76)

        place = label(ordinal(finisher.place), 28 + height // 5, Colour.SHADE, colour)
        change = label(_change(finisher), 30, Colour.SHADE, colour)
        y = top + (height - (28 if finisher.note else 0)) // 2
        left = x - (place.width + (change.width + _GAP if _change(finisher) else 0)) // 2
        picture.put_from(place, left, y)
        picture.put_from(change, left + place.width + _GAP, y)
        picture.put_centred(label(finisher.note, 26, Colour.SHADE, colour, room), x, _FLOOR - 20)


def _paint_row(picture: Sprite, finisher: Finisher, y: int) -> None:
    picture.put_from(label(ordinal(finisher.place), 28, Colour.MIST, Colour.SHADE, 54), MARGIN, y)
    picture.put_from(_name(finisher, 28, Colour.SHADE, 296), MARGIN + 56, y)
    ink = Colour.PINK if (finisher.rating_change or 0) < 0 else Colour.MINT
    change = label(_change(finisher), 28, ink, Colour.SHADE)
    picture.put_until(change, WIDTH - MARGIN, y)
    note = label(finisher.note, 26, Colour.MIST, Colour.SHADE, 230)
    picture.put_until(note, WIDTH - MARGIN - (96 if _change(finisher) else 0), y)


def _name(finisher: Finisher, size: int, ground: Colour, room: int) -> Sprite:
    name = seat_name(finisher.name, finisher.seat)
    return name_tag(name, finisher.seat, size, Colour.PAPER, ground, room)


def _change(finisher: Finisher) -> str:
    if (change := finisher.rating_change) is None:
        return ""
    return ("▲" if change > 0 else "▼" if change else "±") + number(abs(change))
