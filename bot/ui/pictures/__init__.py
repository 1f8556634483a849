"""Pictures of hands, boards, layouts and ratings: `render` turns a scene into a PNG."""

from functools import lru_cache
from typing import assert_never

from bot.ui.language import ENGLISH, speaking
from bot.ui.pictures.bands import Band, stack
from bot.ui.pictures.board import draw_chairs, draw_spots
from bot.ui.pictures.chart import draw_chart
from bot.ui.pictures.fans import draw_hand
from bot.ui.pictures.podium import draw_podium
from bot.ui.pictures.ranking import draw_ranking
from bot.ui.pictures.scenes import (
    BoardScene,
    ChartScene,
    HandScene,
    PanelScene,
    PodiumScene,
    RankingScene,
    Scene,
    SheetScene,
    Spot,
    StripsScene,
)
from bot.ui.pictures.sheet import draw_sheet
from bot.ui.pictures.sprite import Sprite
from bot.ui.pictures.strips import draw_strips

_Part = (
    HandScene
    | BoardScene
    | SheetScene
    | PodiumScene
    | RankingScene
    | StripsScene
    | ChartScene
    | tuple[Spot, ...]
)


def render(scene: Scene, *, two_colours: bool = False, language: str = ENGLISH) -> bytes:
    """Draws a scene as a PNG. Every picture has the same width, and equal scenes equal bytes."""
    return stack([band_of(part, two_colours, language) for part in _parts(scene)])


def _parts(scene: Scene) -> tuple[_Part, ...]:
    if isinstance(scene, PanelScene):
        return *_parts(scene.table), scene.hand
    if isinstance(scene, BoardScene):
        return BoardScene(scene.chairs, (), scene.title, scene.caption), scene.spots
    return (scene,)


@lru_cache(maxsize=256)
def band_of(part: _Part, two_colours: bool, language: str) -> Band:
    """Draws and compresses one part of a picture, which several pictures may share."""
    with speaking(language):
        return Band.of(_draw(part, two_colours).pixels)


def _draw(part: _Part, two_colours: bool) -> Sprite:
    match part:
        case HandScene():
            return draw_hand(part, two_colours)
        case BoardScene():
            return draw_chairs(part)
        case tuple():
            return draw_spots(part, two_colours)
        case SheetScene():
            return draw_sheet(part, two_colours)
        case PodiumScene():
            return draw_podium(part, two_colours)
        case RankingScene():
            return draw_ranking(part)
        case StripsScene():
            return draw_strips(part, two_colours)
        case ChartScene():
            return draw_chart(part)
        case _:
            assert_never(part)
