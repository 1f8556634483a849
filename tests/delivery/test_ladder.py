"""How long a refusal is remembered, and what is left of a message."""

import logging
from random import Random

import discord
import pytest

from bot.delivery.api.errors import LONGEST_REST, RefusalMemory, refusal
from bot.delivery.api.payloads import Markup
from bot.delivery.ladder import Ladder, Part, Place
from bot.engine.cards import JOKER
from bot.ui.pictures.scenes import HandScene
from bot.ui.screen import Button, Picture, buttons, screen
from tests import positions

SEVENS = ("7c 7d 7h 7s", "7c 7d 7h 7s", "7c 7d 7h 7s")
GALLERY = 12


def refuse(night, method, path, code, times=None):
    night.env.inject_error(method, path, status=400, code=code, times=times)


def calls_to(night, ending):
    return sum(one.path.endswith(ending) for one in night.env.http_requests)


async def test_pictures_stay_away_for_a_while_in_that_server_alone(night):
    ann, bob, cat = await positions.leader(night, *SEVENS, timer=0)
    refuse(night, "POST", "/interactions/*", 400001, times=1)

    panel = await cat.slash("hand")

    assert len(panel.hand) == 4 and not panel.parts(GALLERY) and "Stock" in panel.text
    await ann.slash("play", cards="7c")
    assert not night.board.parts(GALLERY) and bob.dms[-1].parts(GALLERY)
    await night.wait(LONGEST_REST)
    await bob.slash("play", cards="7c")
    assert night.board.parts(GALLERY)


@pytest.mark.parametrize(
    ("refusals", "emojis", "picture", "buttons"), [(1, 0, 1, 1), (2, 0, 0, 1), (3, 0, 0, 0)]
)
async def test_each_refusal_is_a_step_down(night, refusals, emojis, picture, buttons):
    ann, *_ = await positions.leader(night, "7c 2d", *SEVENS[1:], timer=0)
    refuse(night, "POST", "/interactions/*", 50035, times=refusals)

    panel = await ann.slash("hand")

    assert panel.private and panel.hand == ["2♦", "7♣"]
    assert any(one.get("emoji") for one in panel.parts(2)) == emojis
    assert bool(panel.parts(GALLERY)) == picture and bool(panel.labels) == buttons
    assert ("`/play 7c`" in panel.text) != buttons


@pytest.mark.parametrize(("code", "named"), [(200000, False), (99999, True)])
async def test_names_go_last_and_only_for_a_refusal_of_content(night, code, named):
    await positions.leader(night, *SEVENS, timer=0)
    refuse(night, "POST", "/interactions/*", code, times=3)

    await night.dan.slash("table")

    assert ("Ann" in night.board.text) == named and night.board.parts(GALLERY)


@pytest.mark.parametrize("code", [20026, 40003, 99999])
async def test_without_dms_everybody_is_told_once_and_they_come_when_they_can(night, code):
    refuse(night, "POST", "/users/@me/channels", code)
    players = await night.deal("leader", 3, timer=0)
    for _ in range(20):
        await night.wait(30)

    notices = [one for one in night.messages() if "My hand" in one.text]
    assert {tuple(one.stored.ping_user_ids) for one in notices} == {(one.id,) for one in players}
    assert len(notices) == 3 and calls_to(night, "/users/@me/channels") <= 12

    night.env.backend.faults.clear()
    await night.wait(LONGEST_REST)
    assert all(player.dms for player in players)
    assert not [one for one in night.messages() if "My hand" in one.text]


async def test_a_closed_dm_is_not_tried_again_at_the_next_table(night):
    night.bob.close_dms()
    for _ in range(2):
        await night.deal("leader", 2, timer=0)
        assert "couldn't DM" in night.messages()[-1].text
        await night.admin.slash("admin end")
    assert calls_to(night, f"/{night.bob.member.user.dm_channel.id}/messages") == 1


async def test_an_answer_that_is_refused_in_every_form_is_not_silence(night, caplog):
    refuse(night, "POST", "/interactions/*", 99999, times=2)
    answer = await night.ann.slash("help")
    assert answer.private and "code 99999" in answer.text
    assert "code 99999" in caplog.get_records("call")[-1].getMessage()
    assert caplog.get_records("call")[-1].levelno == logging.WARNING


async def test_a_panel_that_takes_no_edit_is_sent_anew(night):
    night.ann.close_dms()
    ann, *_ = await positions.leader(night, "7c 2d", *SEVENS[1:], timer=0)
    panel = await ann.slash("hand")
    refuse(night, "POST", "/interactions/*", 99999, times=3)

    answer = await ann.tap(panel, panel.labels[0])

    assert answer.followups[0].hand == ["2♦"]


async def hour_of_hands(refused, field="components.0.components.3.components.0.emoji.name"):
    """Sends a hand every 3 seconds. Says, for each, what Discord was first asked to do without."""
    now, place, left_out = 0, Place(1, 2), []
    ladder = Ladder(RefusalMemory(lambda: now))
    ladder.markup = Markup({JOKER: discord.PartialEmoji(name="joker", id=1)})
    hand = screen(Picture(HandScene(()), "alt"), buttons(Button("JK", "id", card=JOKER)))

    async def send(form, markup):
        if refused(now, form, markup):
            raise refusal(400, 50035, f"In {field}: Invalid")

    while now < 3600:
        left_out.append(set(ladder.left_out(place)))
        await ladder.deliver(hand, place, send)
        now += 3
    return left_out


async def test_emojis_that_are_refused_at_random_are_not_given_up():
    for random in map(Random, range(5)):
        hands = await hour_of_hands(
            lambda _, __, markup, r=random: markup.emojis and r.random() < 0.03
        )
        assert sum(map(bool, hands)) / len(hands) < 0.02


async def test_what_is_refused_again_and_again_rests_until_it_is_taken():
    hands = await hour_of_hands(lambda now, _, markup: markup.emojis and (now < 300 or now == 900))
    assert hands[:4] == [set(), set(), set(), {Part.EMOJIS}]
    assert sum(not one for one in hands[:100]) == 4 and not any(hands[110:])


@pytest.mark.parametrize("field", ["components.0.components.1.items.0.media", "components"])
async def test_only_the_part_at_fault_is_blamed(field):
    def has_picture(_now, form, _markup):
        return any(isinstance(block, Picture) for block in form.blocks)

    assert set().union(*await hour_of_hands(has_picture, field)) == {Part.PICTURES}
