"""Pictures of hands, boards, layouts and ratings: `render` turns a scene into a PNG."""

from functools import lru_cache
from typing import assert_never

from bot.ui.language import ENGLISH, speaking
from bot.ui.pictures.board import draw_board
from bot.ui.pictures.chart import draw_chart
from bot.ui.pictures.hand import draw_hand
from bot.ui.pictures.scenes import BoardScene, ChartScene, HandScene, Scene, StripsScene
from bot.ui.pictures.strips import draw_strips
from bot.ui.pictures.text import legible_name

__all__ = ["legible_name", "render"]


@lru_cache(maxsize=1024)
def render(scene: Scene, *, two_colours: bool = False, language: str = ENGLISH) -> bytes:
    """The scene as a PNG. Every picture has the same width, and equal scenes give equal bytes."""
    with speaking(language):
        match scene:
            case HandScene():
                return draw_hand(scene, two_colours).png()
            case BoardScene():
                return draw_board(scene, two_colours).png()
            case StripsScene():
                return draw_strips(scene, two_colours).png()
            case ChartScene():
                return draw_chart(scene).png()
            case _:
                assert_never(scene)
