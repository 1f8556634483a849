"""The first promise: whatever a release had, by name, is still there."""

import ast
import inspect
import json
import re
from importlib import import_module
from pathlib import Path
from unittest import mock

import pytest

from bot.released import RELEASED
from tests import positions
from tests.released_names import arguments, set_on_self

ROOT = Path(__file__).parents[1]
NAMES = json.loads((ROOT / "tests/fixtures/released/d018d90.json").read_text(encoding="utf-8"))


def has_member(kind, name):
    """Fields and what `__init__` sets are not on the class."""
    ours = [one for one in kind.__mro__ if one.__module__.startswith(("bot", "cogs"))]
    sources = (ast.parse(inspect.getsource(one)) for one in ours)
    declared = any(name in inspect.get_annotations(one) for one in ours)
    return hasattr(kind, name) or declared or any(name in set_on_self(one) for one in sources)


def takes(old, new):
    """Every call that fitted the old arguments fits the new."""
    old, new = old.split(), (new or "").split()
    kept = all(b in (a, f"{a}=") for a, b in zip(old, new, strict=False)) and len(new) >= len(old)
    return kept and all(one.endswith("=") or one[0] == "*" for one in new[len(old) :])


@pytest.mark.parametrize("path", NAMES)
def test_every_released_name_is_there_and_takes_the_same_arguments(path):
    module, faults = import_module(path), []
    for name, old in NAMES[path].items():
        outer, _, member = name.partition(".")
        if not hasattr(module, outer) or (
            member and not has_member(getattr(module, outer), member)
        ):
            faults.append(f"{name} is gone")
        elif old is not None:
            thing = getattr(module, outer)
            new = arguments(getattr(thing, member) if member else thing)
            faults += [] if takes(old, new) else [f"{name} took ({old}), and takes ({new})"]
    assert not faults


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b= c=", True),
        ("a= b=", True),
        ("a b", False),
        ("b= a", False),
        ("a", False),
        ("a b= c", False),
    ],
)
def test_the_comparison_of_arguments_can_fail(new, fits):
    assert takes("a b=", new) is fits


@pytest.mark.parametrize("path", [path for path in NAMES if not path.endswith("__main__")])
def test_every_released_name_comes_with_a_star_import_and_can_be_patched(path):
    module, imported = import_module(path), {}
    exec(f"from {path} import *", imported)
    for name in (name for name in NAMES[path] if "." not in name and name[0] != "_"):
        assert name in imported
        with mock.patch(f"{path}.{name}", mock.sentinel.patched):
            assert getattr(module, name) is mock.sentinel.patched
        assert getattr(module, name) is not mock.sentinel.patched


def test_putting_an_old_function_back_leaves_todays_alone(monkeypatch):
    old, today = import_module("bot.ui.panel"), import_module("bot.ui.screens.panel")
    draw = today.draw_panel
    monkeypatch.setattr(old, "draw_panel", None)
    monkeypatch.undo()
    assert today.draw_panel is draw


def test_nothing_of_ours_imports_an_old_path():
    """mypy, which cannot see the table, refuses the old names, members and arguments."""
    moved = "|".join(re.escape(key) for key in RELEASED if not re.search("[:(]", key))
    sources = (
        path
        for top in ("bot", "cogs", "benchmarks", "docs", "tests")
        for path in (ROOT / top).rglob("*.py")
    )
    users = [
        path.name
        for path in sources
        if re.search(rf"(from|import) ({moved})\b", path.read_text(encoding="utf-8"))
    ]
    assert users == ["test_released.py"]


async def test_a_program_written_against_the_release_still_runs(night, monkeypatch):
    from bot.tables.hall import Hall
    from bot.ui.board import draw_board
    from bot.ui.house import House
    from bot.ui.panel import draw_panel
    from bot.ui.show import Kind, Show, Surface

    from bot.ui import turnstile
    from bot.ui.stage import Stage
    from bot.ui.text import count
    from cogs.games import GAME_COGS

    ann, _ = await positions.leader(night, "7c 2d", "7d 7h", timer=0)
    house = night.env.bot.house
    assert isinstance(house, House) and isinstance(house.hall, Hall)
    table, presenter = house.hall.in_channel(night.channel.id), GAME_COGS[0].presenter
    assert presenter.choices == {"decks": {1: "One pack", 2: "Two packs"}}
    assert "Ann" in str(draw_board(table=table, presenter=presenter, stage=Stage.of(table)))
    assert "2♦ 7♣" in str(draw_panel(table, presenter, user=ann.id))
    assert "Ann" not in str(Show(table, presenter, anonymous=True).draw(Kind.BOARD))
    assert Surface(Kind.DM, 1, failures=2, dirty=True).job.failures == 2
    assert count(1200, "chip") == "1,200 chips"

    show, before = house.publisher.show_of(table), night.board.id
    assert show.surface(Kind.BOARD).handle.message == before and not show.board.dirty
    monkeypatch.setattr(turnstile, "CROWD", -1)
    show.board.repost = True
    with night.env._bot_scope():
        house.publisher.touch(show=show, surface=show.board)
    await night.env.settle()
    assert night.board.id > before and not night.board.stored.attachments
