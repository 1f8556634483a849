import pytest

from bot.ui.names import in_markdown, readable, told_apart
from bot.ui.text import NAME_LENGTH


@pytest.mark.parametrize(
    "name", ["", " ", "\u3164", "\u2800\u2800", "\u200d\ufe0f", "\u0301\u034f"]
)
def test_a_name_with_nothing_to_see_gives_way(name):
    assert readable(name, "ghost") == "ghost"


@pytest.mark.parametrize("name", ["Äijä", "山田", "🂡", "👩\u200d🚀", "...", "می\u200cروم"])
def test_any_other_name_is_kept(name):
    assert readable(name, "ghost") == name


@pytest.mark.parametrize(
    ("names", "usernames", "shown"),
    [
        (["Ann", "Bo"], ["a", "b"], ("Ann", "Bo")),
        (["Sam", "ＳＡＭ", "Bo"], ["a", "b", "c"], ("Sam (a)", "ＳＡＭ (b)", "Bo")),
        (["Sam", "Sa\u200dm"], ["", ""], ("Sam (1)", "Sa\u200dm (2)")),
        (["Pixel", "Pixel"], ["", "pix"], ("Pixel", "Pixel (pix)")),
        (["Pixel", "Pixel 🤖"], ["", "pix"], ("Pixel", "Pixel 🤖 (pix)")),
        (["Sam", "Sam", "Sam (a)"], ["a", "b", "c"], ("Sam (a) (1)", "Sam (b)", "Sam (a) (3)")),
    ],
)
def test_names_that_look_alike_are_told_apart(names, usernames, shown):
    assert told_apart(names, usernames) == shown


def test_the_longest_names_still_differ_once_they_are_markdown():
    names = told_apart(["W" * NAME_LENGTH] * 2, ["u" * 31 + "1", "u" * 31 + "2"])
    assert len(set(map(in_markdown, names))) == 2
