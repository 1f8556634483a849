"""Under a language with no Latin letters, any that are sent or drawn are untranslated words."""

import re
from random import Random

import discord
import pytest
from babel.messages.catalog import Catalog

from bot.delivery.api.payloads import lay_out
from bot.engine.game import Level
from bot.tables.commands import Tap
from bot.ui.language import CATALOGUES, compiled, speaking
from bot.ui.screens.languages import language_name
from tests import proofreading
from tests.catalogue import extracted, messages
from tests.club import PRESENTERS
from tests.cogs.ledgers import press
from tests.night import NAMES
from tests.nights.evenings import Evening
from tests.players import MOST_STEPS
from tests.solo.playing import table_of
from tests.ui.everything import every_screen

GREEK = "el"
_LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβγδεζηθικλμνξοπρστυφχψωάέ")
_KEPT = re.compile(r"\{\w+\}|`[^`]*`")
_NOT_WORDS = re.compile(r"`[^`]*`|<[^>]*>|\bJK\b|Card Night")
_READ = ("content", "label", "placeholder", "description", "name")
_NAMES = {*NAMES, "Admin", "Pixel", "Gizmo", "Widget", *map(language_name, CATALOGUES)}


def pseudo(text):
    pieces = zip(_KEPT.split(text), [*_KEPT.findall(text), ""], strict=True)
    return "".join(words.lower().translate(_LETTERS) + kept for words, kept in pieces)


def pseudo_catalogue(but=None):
    catalogue = Catalog(GREEK, fuzzy=False)
    for one in messages(extracted()):
        if one.id != but:
            words = tuple(map(pseudo, one.id)) if one.pluralizable else pseudo(one.id)
            catalogue.add(one.id, words, context=one.context)
    return compiled(catalogue)


@pytest.fixture(scope="module")
def whole_catalogue():
    return pseudo_catalogue()


@pytest.fixture(autouse=True)
def everybody_reads_it(monkeypatch, whole_catalogue):
    """English is still the default, so a path that forgets whom it draws for is found too."""
    monkeypatch.setitem(CATALOGUES, GREEK, whole_catalogue)
    greek = property(lambda _: discord.Locale.greek, lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "locale", greek)
    monkeypatch.setattr(discord.Guild, "preferred_locale", greek)


def latin_in(texts):
    words = re.findall("[A-Za-zçü]{2,}", _NOT_WORDS.sub(" ", "\n".join(texts).replace("```", "`")))
    return set(words) - _NAMES


def texts_in(node):
    if isinstance(node, list):
        return [text for one in node for text in texts_in(one)]
    if not isinstance(node, dict):
        return []
    own = [text for key in _READ if isinstance(text := node.get(key), str)]
    return own + texts_in([value for key, value in node.items() if key != "emoji"])


def sent(night):
    """Every text of every message, edit, suggestion, thread and event."""
    calls = night.env.http_requests
    return texts_in([one.json for one in calls if not one.path.startswith("/applications")])


def assert_all_translated(night, *passed):
    """`passed` shows that the test got as far as these messages."""
    texts = sent(night)
    assert [one for one in passed if pseudo(one) not in "\n".join(texts)] == []
    assert latin_in(texts) == set()


async def tap_about(night, players, rounds):
    """Anything that a panel offers, wise or not."""
    chance = Random(0)
    for player in players * rounds:
        if moves := player.panel.controls("move"):
            await player.tap(player.panel, chance.choice(moves)["label"])
        await night.wait(2)


async def play_out(night, number):
    chance = Random(0)
    for _ in range(MOST_STEPS):
        if not (table := next((one for one in night.services.registry if one.id == number), None)):
            return
        people = [one.seat for one in table.prompts if table.seats[one.seat].is_person]
        if people:
            choice = table.game.choose(table.game.view(table.state, people[0]), Level.EASY, chance)
            await night.submit(number, Tap(table.seats[people[0]].user, choice.move, None))
        await night.wait(1 if people else 5)


@pytest.mark.parametrize("game", PRESENTERS)
async def test_a_whole_game(night, game):
    ann, bob, cat = players = await night.open(game, 3, preset="quick", timer=15, hints=True)
    await cat.slash("preferences", text_only=True)
    for action in ("house_rules", "rules", "more", "start"):
        await press(ann, night.board, action)
    number = night.table.id
    for player in (ann, bob, cat, night.dan):
        await player.slash("hint")
        await player.suggest("play", "claim")
        await player.slash("play", cards="10♣ 10♣ 10♣")
    await night.wait(40)
    await tap_about(night, players, 3)
    await play_out(night, number)
    for command in ("replay", "help", "stats", "rankings", "chips", "hand"):
        await ann.slash(command)
    for command in ("admin settings", "admin tables"):
        await night.admin.slash(command)
    assert_all_translated(night, "Rematch", "Export")


@pytest.mark.parametrize("game", PRESENTERS)
async def test_a_lesson(night, game):
    await night.ann.slash("preferences", text_only=True)
    await night.ann.slash("learn", game=game)
    number = table_of(night.ann).id
    for cue in PRESENTERS[game].course.cues:
        if cue.says:
            await night.wait(30)
            await night.submit(number, Tap(night.ann.id, cue.move, None))
    await night.wait(30)
    assert_all_translated(night, "That is the whole game.")


async def test_a_daily_deal_and_its_review(night):
    await night.ann.slash("preferences", text_only=True)
    panel = await night.ann.slash("daily", game="burnout")
    await play_out(night, number := table_of(night.ann).id)
    await press(night.ann, panel, "daily_share")
    await night.ann.slash("daily", game="burnout")
    await night.wait(2 * 86_400)
    await night.ann.slash("review", table=number)
    assert_all_translated(night, "Play today's deal", "Next deal", "close calls")


async def test_a_whole_night(night):
    evening = Evening(night)
    await night.ann.slash("night start", game="leader", minutes=10)
    for player in night.players[1:3]:
        await player.slash("night join")
    await night.wait(30)
    await evening.hurry(until=lambda: not evening.tables)
    await night.cat.slash("night leave")
    await evening.sleep_until_over()
    await night.dan.slash("night standings")
    await night.ann.slash("night start", at="in 2 hours")
    await night.ann.slash("night end")
    assert_all_translated(night, " is champion!", "Call it off")


def test_every_kind_of_screen_and_the_words_in_its_pictures():
    with speaking(GREEK):
        screens = every_screen(NAMES[:4])
    lines = proofreading.lettered(screens)
    texts = texts_in([lay_out(one)[0].to_components() for one in screens.values()])
    assert pseudo("Stock") in lines and pseudo("Review") in texts
    # Namesakes at a night are told apart by their usernames.
    assert latin_in([*lines, *texts]) == {"guest"}


async def test_one_missing_message_is_found(night, monkeypatch):
    monkeypatch.setitem(CATALOGUES, GREEK, pseudo_catalogue(but="Add computer"))
    await night.ann.slash("leader")
    assert latin_in(sent(night)) == {"Add", "computer"}
