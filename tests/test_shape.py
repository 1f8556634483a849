"""What the architecture page claims, beyond the order of imports."""

import subprocess
import sys
import tomllib
from pathlib import Path
from pkgutil import iter_modules

ROOT = Path(__file__).parents[1]
_TOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]
LAYERS = [layer.split(" | ") for layer in _TOOLS["importlinter"]["contracts"][0]["layers"]]

DRAWING = """
from bot.games.leader.state import Board, View
from bot.tables.public import PublicTable, SeatTable
from bot.tables.table import AnyTable
from bot.ui.screens.board import draw_board
from bot.ui.stage import Stage
from cogs.leader.presenter import LeaderPresenter


def honest(table: PublicTable[Board], mine: SeatTable[View, Board], stage: Stage) -> object:
    assert table.board and mine.view
    return table.board.sizes, mine.view.hand, draw_board(table, LeaderPresenter(), stage)


def leaky(table: PublicTable[Board], mine: SeatTable[View, Board], whole: AnyTable) -> None:
    assert table.board and mine.view
    print(table.state)  # refused
    print(table.board.hands)  # refused
    print(mine.view.hands)  # refused
    print(table.prompts)  # refused
    draw_board(whole, LeaderPresenter(), Stage.of(table))  # refused
    Stage.of(whole)  # refused
    LeaderPresenter().display(mine.view, Stage.of(table))  # refused
"""


def test_mypy_refuses_a_board_that_reads_a_hand():
    """Also the real board, with one line added."""
    board = (ROOT / "bot/ui/screens/board.py").read_text(encoding="utf-8")
    anchor = "    assert table.board is not None\n"
    source = board.replace(anchor, f"{anchor}    print(table.board.hand)  # refused\n") + DRAWING
    marked = {number for number, line in enumerate(source.splitlines(), 1) if "# refused" in line}
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--config-file=",
        "--follow-imports=silent",
        "-c",
        source,
    ]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    refused = {int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line}
    assert len(marked) == 8 and refused == marked, said


def test_cogs_open_no_transaction_and_shared_code_names_no_game():
    for path in (ROOT / "cogs").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert ".transaction(" not in source and ".services" not in source, path
    shared = (
        "bot/engine",
        "bot/tables",
        "bot/storage",
        "bot/ui",
        "bot/delivery",
        "bot/interactions",
    )
    paths = [
        *(ROOT / "cogs").glob("*.py"),
        *(path for top in shared for path in (ROOT / top).rglob("*.py")),
    ]
    for path in paths:
        words = path.read_text(encoding="utf-8").casefold()
        assert not [
            name for name in ("valepaska", "burnout", "/leader", '"leader"') if name in words
        ], path


def test_every_package_has_its_place_in_the_layers():
    """import-linter passes over one that its layers do not name."""
    placed = {name for layer in LAYERS for name in layer}
    assert {f"bot.{one.name}" for one in iter_modules([ROOT / "bot"])} == placed - {"cogs"}
