"""Draws a player's honours and ratings. Each line has a marker, so colour alone tells nothing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, cycle

from bot.ui.language import _, number, pgettext
from bot.ui.pictures.palette import Colour
from bot.ui.pictures.scenes import ChartScene, Honour, Mark, Series
from bot.ui.pictures.shapes import CROWN_SIGN, FLAME_SIGN, Pen
from bot.ui.pictures.sprite import INNER_WIDTH, MARGIN, WIDTH, Sprite, felt, icon, inked, plate
from bot.ui.pictures.text import label, legible_name

_HEIGHT = 360
_HONOURS_HEIGHT = 132
_MARKS = {Mark.CROWN: CROWN_SIGN, Mark.STAR: "★", Mark.FLAME: FLAME_SIGN, Mark.RISING: "▲"}
_LEFT, _RIGHT, _TOP, _BOTTOM = 108, WIDTH - 44, 108, _HEIGHT - 64
_TEXT_SIZE = 24
_LINE_WIDTH = 4
_MARKER = 20
_MOST_MARKERS = 10
_STYLES = ((Colour.GOLD, "●"), (Colour.SKY, "■"), (Colour.PAPER, "▲"))


@dataclass(frozen=True, slots=True)
class _Axes:
    games: range
    ratings: range
    """The ruled values, which enclose every rating."""

    def x(self, game: int) -> int:
        share = (game - self.games[0]) / (len(self.games) - 1) if len(self.games) > 1 else 0.5
        return round(_LEFT + share * (_RIGHT - _LEFT))

    def y(self, rating: int) -> int:
        share = (rating - self.ratings[0]) / (self.ratings[-1] - self.ratings[0])
        return round(_BOTTOM - share * (_BOTTOM - _TOP))


def draw_chart(scene: ChartScene) -> Sprite:
    if not scene.honours:
        return _ratings(scene)
    picture = felt(_HONOURS_HEIGHT + (_HEIGHT - 8 if scene.series else 0))
    if scene.series:
        picture.put(_ratings(scene), 0, _HONOURS_HEIGHT - 8)
    pitch = (WIDTH - 8) // len(scene.honours)
    for at, honour in enumerate(scene.honours):
        picture.put(_tile(honour, pitch - 8), 8 + at * pitch, 8)
    return picture


def _tile(honour: Honour, width: int) -> Sprite:
    tile = plate(width, _HONOURS_HEIGHT - 16, 14, Colour.SHADE, Colour.FELT).copy()
    sign = icon(_MARKS[honour.mark], 40, Colour.GOLD, Colour.SHADE)
    figure = label(honour.figure, 44, Colour.PAPER, Colour.SHADE, width - 64)
    left = (width - sign.width - figure.width - 8) // 2
    tile.put_from(sign, left, 40)
    tile.put_from(figure, left + sign.width + 8, 40)
    words = label(honour.label, _TEXT_SIZE, Colour.MIST, Colour.SHADE, width - 12)
    tile.put_centred(words, width // 2, 88)
    return tile


def _ratings(scene: ChartScene) -> Sprite:
    picture = felt(_HEIGHT)
    picture.put(plate(WIDTH - 16, _HEIGHT - 16, 14, Colour.SHADE, Colour.FELT), 8, 8)
    lines = [series for series in scene.series if series.values]
    if not lines:
        words = label(_("No rated games yet"), 32, Colour.MIST, Colour.SHADE)
        picture.put_centred(words, WIDTH // 2, _HEIGHT // 2)
        return picture
    ratings = [rating for series in lines for rating in series.values]
    games = range(
        min(one.first for one in lines), max(one.first + len(one.values) for one in lines)
    )
    axes = _Axes(games, _ruled(min(ratings), max(ratings)))
    _paint_axes(picture, axes)
    _paint_legend(picture, lines)
    for series, (ink, marker) in zip(lines, cycle(_STYLES)):
        _paint_line(picture, axes, series, ink, marker)
    return picture


def _round_step(span: int, most_steps: int) -> int:
    """Returns the least of 1, 2, 5, 10, 20 and so on that crosses the span in so many steps."""
    return next(
        step
        for power in count()
        for digit in (1, 2, 5)
        if (step := digit * int(10**power)) * most_steps >= span
    )


def _ruled(lowest: int, highest: int) -> range:
    lowest, highest = lowest - 5, highest + 5
    step = _round_step(highest - lowest, 4)
    return range(lowest // step * step, highest + step, step)


def _text(text: str) -> Sprite:
    return label(text, _TEXT_SIZE, Colour.MIST, Colour.SHADE)


def _paint_axes(picture: Sprite, axes: _Axes) -> None:
    picture.put_from(_text(_("Rating")), MARGIN + 6, _TOP - 32)
    for rating in axes.ratings:
        picture.fill(Colour.FELT, _LEFT - 6, axes.y(rating) - 1, _RIGHT - _LEFT + 18, 2)
        picture.put_until(_text(number(rating)), _LEFT - 16, axes.y(rating))
    y = _BOTTOM + 32
    picture.put_from(_text(pgettext("axis of games played", "Game")), MARGIN + 6, y)
    step = _round_step(len(axes.games) - 1, 8)
    for game in (game for game in axes.games if game % step == 0):
        picture.put_centred(_text(str(game)), axes.x(game), y)


def _paint_legend(picture: Sprite, lines: Sequence[Series]) -> None:
    x, y = MARGIN + 6, 34
    room = INNER_WIDTH // len(lines) - _MARKER - 20
    for series, (ink, marker) in zip(lines, cycle(_STYLES)):
        name = label(legible_name(series.label), 26, ink, Colour.SHADE, room)
        picture.put_from(icon(marker, _MARKER, ink, Colour.SHADE), x, y)
        picture.put_from(name, x + _MARKER + 4, y)
        x += _MARKER + name.width + 20


def _paint_line(picture: Sprite, axes: _Axes, series: Series, ink: Colour, marker: str) -> None:
    points = [
        (axes.x(game), axes.y(rating)) for game, rating in enumerate(series.values, series.first)
    ]
    xs, ys = zip(*points, strict=True)
    left, top = min(xs) - _LINE_WIDTH, min(ys) - _LINE_WIDTH
    pen = Pen(max(xs) + _LINE_WIDTH - left, max(ys) + _LINE_WIDTH - top)
    pen.stroke(_LINE_WIDTH, *[(x - left, y - top) for x, y in points])
    picture.put(inked(pen.mask(), ink, Colour.SHADE), left, top)
    for x, y in points[:: -math.ceil(len(axes.games) / _MOST_MARKERS)]:
        picture.put_centred(icon(marker, _MARKER, ink, Colour.SHADE), x, y)
