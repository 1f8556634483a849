"""Cards as emojis, commands that can be tapped, and waiting panels that follow the table."""

import re

import pytest

from bot.delivery.api.payloads import Markup
from bot.delivery.sync import FOLLOW_EVERY
from bot.ui.pictures.emoji import EMOJI_CARDS
from bot.ui.text import literal
from tests import positions

SEVENS = ("7c 7d 7h 7s", "7c 7d 7h 7s", "7c 7d 7h 7s")


def uploads(night):
    return [one for one in night.env.http_requests if one.method == "POST" and "emojis" in one.path]


def card_buttons(panel):
    return [one for one in panel.controls("move") if "7" in one["label"]]


async def test_each_card_is_uploaded_once_and_a_deleted_one_again(night):
    emojis = night.env.backend.application_emojis
    assert len(uploads(night)) == len(emojis) == len(EMOJI_CARDS)
    ann, *_ = await positions.leader(night, *SEVENS)
    assert len(uploads(night)) == len(EMOJI_CARDS)
    assert int(card_buttons(ann.panel)[0]["emoji"]["id"]) in emojis

    del emojis[next(iter(emojis))]
    await night.restart()
    assert len(uploads(night)) == len(EMOJI_CARDS) + 1


async def test_text_serves_until_the_upload_is_done(night):
    night.env.backend.application_emojis.clear()
    night.env.inject_error("POST", "/applications/*/emojis", status=503, times=1)
    ann, *_ = await positions.leader(night, *SEVENS, timer=0)
    assert not card_buttons(ann.panel)[0].get("emoji")
    await night.wait(60)
    assert card_buttons(await ann.slash("hand"))[0]["emoji"]


async def test_text_only_means_no_emojis_either(night):
    await night.ann.slash("preferences", text_only=True)
    ann, *_ = await positions.leader(night, *SEVENS)
    assert not card_buttons(ann.panel)[0].get("emoji")


@pytest.mark.parametrize("restarted", [False, True])
async def test_commands_can_be_tapped(night, restarted):
    if restarted:
        await night.restart()
    with night.env._bot_scope():
        ids = {one.name: one.id for one in await night.env.bot.tree.fetch_commands()}
    sent = (await night.ann.slash("hand")).parts(10)[0]["content"]
    assert f"</leader:{ids['leader']}>" in sent and "`" not in sent
    await night.admin.slash("admin chips", action="off")
    assert f"</admin settings:{ids['admin']}>" in (await night.ann.slash("chips")).stored.content
    named = re.findall(r"`/[a-z ]+`", str((await night.ann.slash("help")).stored.components))
    assert not named


def test_a_name_is_no_command():
    name = literal("`/end`")
    assert Markup(commands={"end": 1}).tappable(f"{name} `/end`") == f"{name} </end:1>"


def edits(night, since):
    return [one.path for one in night.env.http_requests[since:] if one.method == "PATCH"]


async def test_a_waiting_panel_follows_through_its_token_and_merges_edits(night):
    ann, bob, cat, _ = await positions.leader(night, *["7c 7d 7h 7s"] * 4, timer=0)
    await ann.tap(ann.panel, ann.panel.labels[0])
    assert "Bob" in ann.panel.text.splitlines()[0]
    before = len(night.env.http_requests)

    await bob.slash("play", cards="7c")
    await cat.slash("play", cards="7c")
    assert "Bob" in ann.panel.text.splitlines()[0]
    await night.wait(FOLLOW_EVERY)

    assert "Dan" in ann.panel.text.splitlines()[0]
    assert sum(path.startswith("/webhooks") for path in edits(night, before)) == 1
    assert not any(str(ann.panel.id) in path for path in edits(night, before))


async def test_a_panel_stops_following_before_its_token_dies(night):
    ann, *_ = await positions.leader(night, *SEVENS, timer=0)
    await ann.tap(ann.panel, ann.panel.labels[0])
    before = len(night.env.http_requests)
    await night.wait(15 * 60)
    assert "Wait for your turn" in ann.panel.text
    assert not any(str(ann.panel.id) in path for path in edits(night, before))


async def test_waiting_panels_are_the_first_thing_dropped_under_load(night, monkeypatch):
    ann, bob, _ = await positions.leader(night, *SEVENS, timer=0)
    await ann.tap(ann.panel, ann.panel.labels[0])
    monkeypatch.setattr("bot.delivery.publisher.MOST_FOLLOWED", 0)
    await bob.slash("play", cards="7c")
    assert "Wait for your turn" in ann.panel.text and night.board.parts(12)
