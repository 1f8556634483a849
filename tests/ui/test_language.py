"""Every word is in the catalogue, and reaches each reader in their own language."""

import ast
import re
from copy import deepcopy

import pytest
from babel.messages.catalog import Catalog

from bot.ui import language
from bot.ui.language import compiled, counted, language_for, speaking
from tests.catalogue import KEYWORDS, ROOT, extracted
from tests.night import NAMES
from tests.nights.evenings import Evening
from tests.players import play_out

SOURCES = [path for top in ("bot", "cogs") for path in (ROOT / top).rglob("*.py")]
KEPT = re.compile(r"\{\w+\}|`[^`]*`")
NOT_OURS = {*NAMES, "Pixel", "Card", "Night", "English", "January"}
"""Names, and what Babel says in the locale that the pseudo-language stands in for."""
_UNREADABLE = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβγδεζηθικλμνξοπρστυφχψωάέ")


def pseudo(text):
    """No Latin letter is left, but in placeholders and code."""
    pieces = zip(KEPT.split(text), [*KEPT.findall(text), ""], strict=True)
    return "".join(words.lower().translate(_UNREADABLE) + kept for words, kept in pieces)


@pytest.fixture(scope="module")
def catalogue():
    return extracted()


@pytest.fixture(scope="module")
def pseudo_language(catalogue):
    translated = deepcopy(catalogue)
    for message in list(translated)[1:]:
        message.string = (
            tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
        )
    return compiled(translated)


def test_no_message_is_hidden_from_the_catalogue_or_lacks_a_fact(catalogue):
    checked = 0
    for path in SOURCES:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for call in ast.walk(tree):
            if not (isinstance(call, ast.Call) and getattr(call.func, "id", "") in KEYWORDS):
                continue
            first, place = call.args[call.func.id == "pgettext"], f"{path}:{call.lineno}"
            assert not isinstance(first, ast.JoinedStr | ast.BinOp), place
            if isinstance(first, ast.Constant):
                context = call.args[0].value if call.func.id == "pgettext" else None
                assert catalogue.get(first.value, context), place
                facts = {fact.arg for fact in call.keywords} | {"count"}
                named = set(re.findall(r"\{(\w+)\}", first.value))
                assert call.func.id == "N_" or None in facts or named <= facts, place
                checked += 1
    assert checked > 500


def test_plurals_are_the_languages_own(monkeypatch):
    russian = Catalog("ru", fuzzy=False)
    russian.add(
        ("{count} card", "{count} cards"), ("{count} карта", "{count} карты", "{count} карт")
    )
    monkeypatch.setitem(language.CATALOGUES, "ru", compiled(russian))
    with speaking(language_for("ru")):
        said = [counted("{count} card", "{count} cards", n) for n in (21, 3, 1000)]
    assert said == ["21 карта", "3 карты", "1\xa0000 карт"]
    assert language_for("en-GB") == language_for("ja") == "en"


def english_in(seen):
    parts = seen.parts(2, 3)
    options = [option for part in parts for option in part.get("options", ())]
    said = [
        one.get(key) or ""
        for one in (*parts, *options)
        for key in ("label", "placeholder", "description")
    ]
    text = re.sub(
        r"```.*?```|`[^`]*`|<[^>]*>", "", "\n".join([seen.text, seen.alt, *said]), flags=re.S
    )
    return set(re.findall("[A-Za-z]{3,}", text)) - NOT_OURS


@pytest.mark.parametrize("game", ["leader", "valepaska", "burnout"])
async def test_a_whole_game_leaves_no_word_untranslated(night, monkeypatch, pseudo_language, game):
    monkeypatch.setitem(language.CATALOGUES, "en", pseudo_language)
    players, found = await night.open(game, 3, preset="quick", timer=15), set()
    for action in ("house_rules", "rules", "more", "start"):
        (button,) = night.board.controls(action)
        found |= english_in(night.board) | english_in(
            await night.ann.tap(night.board, button["label"])
        )

    async def look_and_move(player):
        found.update(english_in(night.board), english_in(player.panel))
        found.update(*(english_in(one) for one in night.messages() if one.stored.content))
        if moves := player.panel.controls("move"):
            found.update(
                english_in(
                    await player.tap(player.panel, moves[night.table.moves % len(moves)]["label"])
                )
            )
        return False

    await play_out(
        night, players, look_and_move, until=lambda: night.table is None or night.table.moves > 60
    )
    for player in players if night.table else ():
        found |= english_in(await player.slash("end")) if night.table else set()
    found |= english_in(night.board) | english_in(night.ann.panel)
    for command in ("help", "stats", "rankings", "chips", "replay", "preferences", "hand"):
        found |= english_in(await night.ann.slash(command))
    for command in ("admin settings", "admin tables"):
        found |= english_in(await night.admin.slash(command))
    assert not found


async def test_a_whole_night_leaves_no_word_untranslated(night, monkeypatch, pseudo_language):
    monkeypatch.setitem(language.CATALOGUES, "en", pseudo_language)
    evening, found = Evening(night), set()

    def look():
        places = (night.channel.id, *evening.threads)
        shown = [one for place in places for one in night.messages(place)]
        shown += [one for player in night.players for one in player.dms + player.private_messages]
        found.update(*map(english_in, shown))
        assert not any(
            re.search("[a-z]", night.env.backend.get_channel(one).name) for one in places[1:]
        )

    await night.ann.slash("night start", game="leader", minutes=10)
    look()
    for player in night.players[1:3]:
        await player.slash("night join")
    await night.wait(30)
    look()
    await evening.play(night.players[:3], until=lambda: evening.state.finished)
    await night.cat.slash("night leave")
    look()
    await evening.sleep_until_over()
    await night.dan.slash("night standings")
    await night.ann.slash("night start", at="in 2 hours")
    look()
    assert "🏆" in "".join(one.text for one in night.messages())
    assert not found
