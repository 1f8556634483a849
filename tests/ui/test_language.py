"""Every word is in the catalogue, with the facts that it names."""

import ast
import re

from babel.messages.catalog import Catalog

from bot.ui import language
from bot.ui.language import compiled, counted, language_for, speaking
from tests.catalogue import KEYWORDS, ROOT, extracted

SOURCES = [path for top in ("bot", "cogs") for path in (ROOT / top).rglob("*.py")]


def test_no_message_is_hidden_from_the_catalogue_or_lacks_a_fact():
    catalogue, checked = extracted(), 0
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
