"""Each person reads their own language, and a channel its server's."""

import json

import discord
import pytest

from bot.storage import personal
from bot.ui import language
from tests import positions

SPOKEN = ("fi", "ru", "tr")


class Marked:
    """A catalogue that signs every message with its language, or with `sign`."""

    def __init__(self, sign):
        self.sign = sign

    def gettext(self, message):
        return f"{message[:94]}§{self.sign}" if "{" not in message else f"{message}§{self.sign}"

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return f"{message}_{self.sign}" if context.endswith("name") else self.gettext(message)


@pytest.fixture(autouse=True)
def catalogues(monkeypatch):
    for one in SPOKEN:
        monkeypatch.setitem(language.CATALOGUES, one, Marked(one))


@pytest.fixture
def clients(monkeypatch):
    """Each user's locale. SimCord has one for everybody."""
    locales = {}
    locale = property(lambda self: locales.get(self.user.id, "en-GB"), lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "locale", locale)
    return locales


def language_of(seen):
    words = " ".join([seen.text, seen.alt, *seen.labels])
    (found,) = [one for one in SPOKEN if f"§{one}" in words] or ["en"]
    return found


async def set_server(night, value):
    settings = await night.admin.slash("admin settings")
    (menu,) = (one for one in settings.controls("setting") if "language" in one["custom_id"])
    assert "model-made" in settings.text
    await night.admin.choose(settings, menu, value)


async def test_four_at_a_table_each_read_their_own_also_after_a_restart(night, clients):
    clients.update({night.ann.id: "fi", night.bob.id: "fi", night.cat.id: "tr"})
    chosen = await night.bob.slash("preferences", language="ru")
    assert language_of(chosen) == "ru" and "model-made" in chosen.text
    players = await night.deal("leader", 4, timer=15)
    await night.restart()
    await night.wait(50)
    assert night.table.moves > 1
    assert [language_of(one.panel) for one in players] == ["fi", "ru", "tr", "en"]
    assert {language_of(seen) for seen in night.messages()} == {"en"}

    preferences = await night.bob.slash("preferences")
    await night.bob.choose(preferences, *preferences.controls("language"), "auto")
    clients[night.cat.id] = "en-US"
    await night.cat.slash("help")
    assert [language_of(one.panel) for one in players] == ["fi", "fi", "en", "en"]


async def test_a_channel_reads_its_servers_whoever_taps(night, clients):
    clients[night.ann.id] = "fi"
    ann, bob = await positions.leader(night, "7c 7d 2c", "7h 7s 2d", timer=60)
    await set_server(night, "tr")
    assert language_of(night.board) == "tr"
    await night.restart()
    assert language_of(await ann.slash("play", cards="risti 7")) == "fi"
    await night.wait(20)
    assert any(f"<@{bob.id}>" in seen.stored.content for seen in night.messages())
    for command in ("stats", "rankings"):
        assert language_of(await ann.slash(command)) == "fi"
        await ann.slash(command, share=True)
    await ann.slash("table")
    assert {language_of(seen) for seen in night.messages()} == {"tr"}
    assert language_of(bob.panel) == "en"


async def test_a_night_is_in_its_servers_language(night, clients):
    clients[night.ann.id] = "fi"
    await set_server(night, "ru")
    shown = await night.ann.slash("night start", at="in 2 hours")
    assert language_of(shown) == "ru"
    await set_server(night, "auto")
    assert language_of(shown) == "en"


async def test_suggestions_follow_the_preference(night):
    await night.deal("valepaska", 3, timer=0)
    await night.ann.slash("preferences", language="fi")
    (choice,) = await night.ann.member.autocomplete(night.channel, "play", "claim", "kolmoset")
    assert choice == {"name": "threes§fi", "value": "3"}


async def test_the_remembered_language_is_exported_and_forgotten(night, clients):
    async def stored():
        return (await personal.gather(night.services.database, night.ann.id))["preferences"]

    clients[night.ann.id] = "tr"
    question = await night.ann.slash("privacy forget")
    assert (await stored())["client_language"] == "tr"
    await night.ann.tap(question, "Forget me§tr")
    assert not await night.services.database.run("SELECT * FROM preferences")
    assert (await night.services.preferences.of(night.ann.id)).reads == "en"


async def test_commands_are_synced_again_when_their_translations_change(night, monkeypatch):
    def syncs():
        calls = night.env.http_requests
        return [one.json for one in calls if one.method == "PUT" and one.path.endswith("commands")]

    (leader,) = (one for one in syncs()[0] if one["name"] == "leader")
    assert leader["name_localizations"] == {one: f"leader_{one}" for one in SPOKEN}
    assert leader["options"][0]["choices"][0]["name_localizations"]["fi"].startswith("Standard§fi")
    await night.restart()
    assert len(syncs()) == 1
    monkeypatch.setitem(language.CATALOGUES, "fi", Marked("su"))
    await night.restart()
    assert len(syncs()) == 2 and "leader_su" in json.dumps(syncs()[1])


@pytest.mark.parametrize("suit", ["hertta", "Kupa ", "черви"])
async def test_a_suit_that_is_typed_first_suggests_its_cards(night, suit):
    ann, _ = await positions.leader(night, "7c 7h 8h 2h", "7d 2d")
    assert await ann.suggest("play", "cards", suit) == ["7h", "8h"]
