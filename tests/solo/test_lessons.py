"""`/learn`, and the offer of it."""

import re

import pytest

from bot.engine.chance import Chance
from bot.games import GAMES
from bot.ui.controls import Control, read_move
from bot.ui.refusals import WORDING
from tests.club import PRESENTERS
from tests.solo.playing import offered, play_on, table_of

MOST_TAPS = 12
OFF_SCRIPT = WORDING["off_script"]
RULES_MET = {
    "leader": {"played", "drew", "turned", "free_play", "out"},
    "valepaska": {"claimed", "caught", "cleared", "took_pile", "missed_turn", "burned", "out"},
    "burnout": {"discarded", "went_out", "burned", "reentered", "round"},
}


def coaching(panel):
    return "".join(re.findall("^🎓.*", panel.text, re.MULTILINE))


async def next_line(night, panel):
    for _ in range(20):
        if coaching(panel):
            return coaching(panel)
        assert not offered(panel)
        await night.wait(2)
    raise AssertionError(panel)


async def do_as_told(player, panel):
    """From the panel alone: what the line names, or else the one green or only move."""
    line, buttons = coaching(panel), panel.controls("move")
    words = re.findall(r"`(.+?)`|\*\*(Doubt|Believe)\*\*|(ten|Re-enter|three 8s)\b", line)
    named = ["10" if word == "ten" else word for found in words for word in found if word]
    if "**bluff**" in line:
        (menu,) = panel.controls("pick")
        (option,) = (one for one in menu["options"] if one["label"] == named[0])
        await player.choose(panel, menu, option["value"])
        buttons = panel.controls("move")
    told = [one for one in buttons if any(word in one["label"] for word in named)]
    green = [one for one in buttons if one["style"] == 3]
    await player.tap(panel, (told or green or buttons)[0]["label"])
    assert "🚫" not in panel.text, panel


async def look_into(player, panel, control):
    """A menu or a button that leads to more moves."""
    if control and "options" in control:
        await player.choose(panel, control, control["options"][-1]["value"])
    elif control:
        await player.tap(panel, control["label"])


@pytest.mark.parametrize("where", [None, "dm"])
@pytest.mark.parametrize("game", RULES_MET)
async def test_a_lesson_is_finished_by_its_buttons_alone(night, game, where):
    ann, lines = night.ann, []
    await ann.slash("preferences", auto_play=True, text_only=bool(where))
    panel = await ann.slash("learn", where=where, game=game)
    assert panel.private != bool(where) and not panel.followups
    while await next_line(night, panel) and "Game over" not in panel.text:
        lines.append(coaching(panel))
        assert "<t:" not in panel.text and "Hint" not in panel.labels
        await night.wait(120)
        await do_as_told(ann, panel)

    assert "you came 1st" in panel.text and ann.taps <= MOST_TAPS
    assert len(set(lines)) == len(lines) and max(map(len, lines)) <= 90
    assert not night.messages()
    for table in ("tables", "records", "uncounted", "accounts"):
        assert not await night.services.database.run(f"SELECT * FROM {table}")
    assert (await ann.tap(panel, "Play against computers")).hand
    practice = table_of(ann)
    taught = PRESENTERS[practice.game_key].course.rules.model_dump()
    changed = {rule for rule, value in practice.rules.model_dump().items() if value != taught[rule]}
    assert practice.hints_allowed and changed <= {"first_out", "limit", "stake", "reentries"}


@pytest.mark.parametrize("game", RULES_MET)
def test_the_rules_allow_every_move_and_each_comes_up(game):
    course, rules = PRESENTERS[game].course, GAMES[game]
    state, met, chance = course.position, set(), Chance.mix(course.seed, "lesson")
    for cue in course.cues:
        assert cue.seat in {prompt.seat for prompt in rules.prompts(state, 0)}
        assert bool(cue.says) == (cue.seat == 0)
        state, events = rules.apply(state, cue.seat, cue.move, chance)
        met |= {event.kind for event in events}
    assert met >= RULES_MET[game] and rules.places(rules.conclude(state))[0] == 1
    assert course.rules == rules.rules_type()


@pytest.mark.parametrize("game", RULES_MET)
async def test_each_wrong_tap_is_explained_and_changes_nothing(night, game):
    ann, wrong = night.ann, 0
    await ann.slash("preferences", text_only=True)
    panel = await ann.slash("learn", game=game)
    while await next_line(night, panel) and "Game over" not in panel.text:
        assert "Auto-play forced moves" not in panel.labels
        table, labels = table_of(ann), panel.labels
        cue = PRESENTERS[game].course.cues[table.moves]
        for detour in [None, *panel.controls("pick")]:
            await look_into(ann, panel, detour)
            for one in [button["custom_id"] for button in panel.controls("move")]:
                if read_move(Control.parse(one).argument) != cue.move:
                    wrong += 1
                    await ann.tap_old(panel, one)
                    assert f"🚫 {cue.otherwise or OFF_SCRIPT}" in panel.text, one
                    assert table_of(ann) == table and coaching(panel) and panel.labels == labels
                    await night.wait(1)
        await do_as_told(ann, panel)
    assert wrong >= 5


async def test_it_can_be_typed_put_down_and_left(night):
    ann = night.ann
    await ann.slash("learn", game="valepaska")
    assert "You can't claim fives" in (await ann.slash("play", cards="5h")).text
    assert "Start with the truth" in (await ann.slash("play", cards="5h", claim="3")).text
    assert "no hints" in (await ann.slash("hint")).text
    assert (await ann.slash("play", cards="3d 3c")).text.startswith("✅")
    await night.restart(down_for=3600)
    await night.wait(5)

    panel = await ann.slash("learn", where="dm", game="valepaska")
    assert "step 2 of 9" in panel.text
    assert (await ann.slash("leave")).text.startswith("✅")
    assert "step 1 of 9" in (await ann.slash("learn", game="valepaska")).text


def offers(answer):
    return [one for one in answer.followups if one.controls("learn")]


async def test_it_is_offered_once_to_whoever_is_new_to_a_game(night):
    ann, bob, cat, dan = night.players[:4]
    await dan.slash("learn", game="leader")
    (offer,) = offers(await ann.slash("leader"))
    assert offer.private and offers(await bob.slash("join"))
    assert offers(await cat.tap(night.board, "Join")) and not offers(await dan.slash("join"))
    assert coaching(await ann.tap(offer, "Teach me")) and night.table.seat_of(ann.id) == 0

    await ann.slash("end")
    await night.restart()
    assert not offers(await bob.slash("leader")) and not offers(await cat.slash("join"))
    assert offers(await bob.slash("burnout", where="dm"))


async def test_it_is_not_offered_to_somebody_with_a_record(night):
    await night.ann.slash("leader", computers=1, preset="quick", timer=0)
    await play_on(night.ann, night.ann.panel)
    await night.services.database.run("DELETE FROM introductions")
    assert not offers(await night.ann.slash("leader"))


async def test_a_game_without_a_lesson(fourth_game, night):
    ann = night.ann
    assert (await ann.slash("learn", game="eights")).text.startswith("🚫 That game has no lesson")
    for answer in (await ann.slash("eights", where="dm"), await ann.slash("daily", game="eights")):
        assert answer.hand and not answer.followups
