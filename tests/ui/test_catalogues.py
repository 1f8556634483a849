"""Each catalogue is whole, and fits Discord. Each check is also shown to find a planted fault."""

from io import BytesIO

import pytest
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po

from bot.interactions.translator import CatalogueTranslator
from bot.ui import language
from bot.ui.language import CATALOGUES, ENGLISH, compiled, speaking
from bot.ui.pictures.scenes import BoardScene, Chair
from bot.ui.screen import Button, Menu, Option, Picture, buttons, screen
from tests import proofreading
from tests.catalogue import (
    TEMPLATE,
    commands_through,
    extracted,
    merged,
    messages,
    translations,
    written,
)
from tests.ui.everything import every_screen
from tests.ui.gallery import LONG_NAMES, SHORT_NAMES


def test_the_template_is_up_to_date():
    assert TEMPLATE.read_bytes() == written(extracted()), "Run `make catalogue`."


def test_each_catalogue_is_up_to_date_whole_and_sound():
    for name, path in translations().items():
        catalogue = merged(name, path.read_bytes())
        assert path.read_bytes() == written(catalogue), "Run `make catalogue`."
        faults = [
            (name, message.id, fault)
            for message in messages(catalogue)
            for fault in proofreading.message_faults(message, catalogue.num_plurals)
        ]
        assert not faults
        assert not [*proofreading.naming_faults(catalogue), *proofreading.font_faults(catalogue)]


def test_commands_are_within_discords_limits_in_every_language():
    assert not list(proofreading.command_faults(commands_through(CatalogueTranslator())))


@pytest.mark.parametrize("name", CATALOGUES)
def test_every_card_and_claim_can_be_typed_back(name):
    with speaking(name):
        assert not list(proofreading.typing_faults())


@pytest.mark.parametrize("name", CATALOGUES)
def test_screens_are_within_discords_limits(name):
    with speaking(name):
        assert not list(proofreading.screen_faults(every_screen(LONG_NAMES)))


@pytest.mark.parametrize("name", CATALOGUES)
def test_no_word_in_a_picture_is_cut_short(name):
    with speaking(name):
        assert not list(proofreading.picture_faults(every_screen(SHORT_NAMES)))


def test_merging_keeps_what_is_current_and_guesses_nothing():
    old = Catalog("ru", fuzzy=False)
    old.add("My hand", "Мои карты")
    old.add("Rules!", "Правила!")
    old.add("Hint", "Совет", flags=["fuzzy"])
    text = written(merged("ru", written(old)))
    new = read_po(BytesIO(text))
    assert {one.id: one.string for one in messages(new) if any(one.string)} == {
        "My hand": "Мои карты"
    }
    assert len(new) == len(extracted()) and new.num_plurals == 3
    assert b"Rules!" not in text and written(merged("ru", text)) == text


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("Draw", "", "missing"),
        (("{count} card", "{count} cards"), ("{count} карта", "{count} карты"), "missing"),
        (("one card", "{count} cards"), ("одна", "{count} карты", "{count} карт"), "placeholders"),
        ("{name} wins", "{nimi} voittaa", "placeholders"),
        ("{name} wins", "{name.id} voittaa", "placeholders"),
        ("{name} wins", "{name voittaa", "placeholders"),
        ("Tap **Join**.", "Paina **Liity*.", "markdown"),
        ("Draw", "**Nosta**", "markdown"),
        ("Use `/hand`.", "Käytä `/käsi`.", "mentions"),
        ("Use `/night join`.", "Käytä `/night liity`.", "mentions"),
        ("Draw", "Nosta ", "spaces"),
        ("Remove {name}", "{name}" + "x" * 49, "longer"),
        ("A sentence.", "x" * 2001, "longer"),
    ],
)
def test_a_planted_fault_in_a_message_is_found(english, translated, fault):
    (found,) = proofreading.message_faults(Message(english, translated), plurals=3)
    assert found.startswith(fault)


@pytest.mark.parametrize("name", ["Käsi", "oma käsi", "x" * 33, "el'"])
def test_a_planted_fault_in_a_name_is_found(name):
    assert list(proofreading.message_faults(Message("hand", name, context="command name"), 2))


def test_a_button_or_option_that_is_called_something_else_is_found():
    finnish = Catalog("fi", fuzzy=False)
    finnish.add("Join", "Liity")
    finnish.add("claim", "väite", context="option name")
    finnish.add("Tap **Join**, or add `claim`.", "Paina **Liity** tai lisää `väite`.")
    assert not list(proofreading.naming_faults(finnish))
    finnish.add("Add `claim`, or tap **Join**.", "Lisää `claim` tai paina **Mukaan**.")
    assert len(list(proofreading.naming_faults(finnish))) == 2


def test_planted_faults_in_commands_are_found(monkeypatch):
    finnish = Catalog("fi", fuzzy=False)
    finnish.add("join", "sama", context="command name")
    finnish.add("leave", "sama", context="command name")
    finnish.add("cards", "claim", context="option name")
    finnish.add("Deal the cards.", "x" * 101)
    finnish.add("Whose seat to free", "x" * 8000)
    monkeypatch.setitem(language.CATALOGUES, "fi", compiled(finnish))
    found = "\n".join(proofreading.command_faults(commands_through(CatalogueTranslator())))
    for fault in ("/join: the name", "/play cards: the name", "/start: longer", "/unseat: over"):
        assert fault in found


def test_planted_faults_in_screens_letters_and_claims_are_found(monkeypatch):
    screens = {
        "text": screen("x" * 2001, buttons(Button("x", "id")), "x" * 2000),
        "button": screen(buttons(Button("x" * 81, "id"))),
        "menu": screen(Menu("id", "x" * 151, (Option("x", "x"),))),
    }
    assert [one.partition(":")[0] for one in proofreading.screen_faults(screens)] == list(screens)
    planted = Catalog(ENGLISH, fuzzy=False)
    planted.add("two threes", "kolme kolmosta")
    planted.add("Draw", "ÄÖåĞŞİıçüЁЫЪ引")
    assert list(proofreading.font_faults(planted)) == ["the font has no 引"]
    monkeypatch.setitem(language.CATALOGUES, ENGLISH, compiled(planted))
    assert len(list(proofreading.typing_faults())) == 2


def test_a_planted_caption_that_is_too_long_is_found():
    scene = BoardScene((Chair("Ann", 1),), (), "Title", "Caption " * 20)
    (found,) = proofreading.picture_faults({"board": screen(Picture(scene, "alt"))})
    assert found.startswith("board: “Caption")
