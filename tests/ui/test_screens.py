"""What is drawn, for every game and position, with no Discord in between."""

import ast
import re
from dataclasses import replace
from importlib import import_module
from io import BytesIO
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from simcord.components import validate_components, walk_components

from bot.delivery.api.payloads import lay_out
from bot.engine.cards import card_name, pack
from bot.engine.chance import Chance
from bot.engine.game import Level, Move
from bot.engine.refusal import Refusal
from bot.interactions.typed import without_notes
from bot.storage.preferences import Preferences
from bot.tables.public import Clock, Seat, Status
from bot.tables.table import Table
from bot.tables.views import for_seat, public
from bot.ui.controls import Control, Picks, read_move, spell_move
from bot.ui.pictures import render
from bot.ui.presenter import Typed
from bot.ui.refusals import WORDING
from bot.ui.screen import Button, Buttons, Picture
from bot.ui.screens.board import draw_board
from bot.ui.screens.panel import draw_panel
from bot.ui.stage import Stage
from cogs.games import game_cogs
from tests.games.eights.cogs.eights import EightsCog
from tests.games.play import Setup, is_legal, random_game, redeal, setups

pytestmark = pytest.mark.usefixtures("fourth_game")

SHIPPED = {cog.presenter.game.key: cog.presenter for cog in game_cogs()}
PRESENTERS = SHIPPED | {"eights": EightsCog.presenter}
COMPONENTS_V2 = 1 << 15
SETUPS = [setup for setup in setups() if len(setup.options) != 1]


def table_of(setup, state, recent=()):
    """Seat N is user N + 1, and has as long and as awkward a name as there can be."""
    seats = tuple(Seat(seat + 1, "_" * 31 + str(seat)) for seat in range(setup.seats))
    places = setup.game.places(state)
    return Table(
        *(10**9, 10**18, 10**18, setup.game.key, 1, setup.rules, 60, "seed", 1, 0, 0),
        hints=True,
        status=Status.FINISHED if places else Status.PLAYING,
        seats=seats,
        state=state,
        clock=Clock(setup.game.moment(state), 2e9, 2e9, 2e9),
        recent=recent[-8:],
        places=places or (),
    )


def drawn(table, viewer, picks=None):
    presenter, stage = PRESENTERS[table.game_key], Stage.of(public(table))
    if viewer is None:
        return draw_board(public(table), presenter, stage)
    return draw_panel(for_seat(table, viewer), presenter, stage, picks, board=10**18)


def positions(setup, every):
    recent = ()
    for number, step in enumerate(random_game(setup)):
        recent = (*recent, *step.events)[-8:]
        if number % every == 0 or len(step.events) > 1:
            yield table_of(setup, step.after, recent)


def assert_fits(screen):
    pictures = [block for block in screen.blocks if isinstance(block, Picture)]
    assert all(picture.alt for picture in pictures)
    components = lay_out(screen.suiting(Preferences(text_only=True)))[0].to_components()
    validate_components(components, flags=COMPONENTS_V2)
    parts = list(walk_components(components))
    # A picture is a component, and splits the text round it in two.
    assert len(parts) + 2 * len(pictures) <= 40
    text = "\n".join(part.get("content", "") for part in parts)
    assert len(text) <= 4000
    return text


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_redealing_the_unseen_cards_changes_nothing_that_others_are_sent(setup):
    random = Random(0)
    for table in positions(setup, every=11):
        if table.is_open:
            for viewer in (None, random.randrange(setup.seats)):
                other = replace(table, state=redeal(setup.game, table.state, viewer, random))
                assert drawn(other, viewer) == drawn(table, viewer)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_screens_fit_show_the_hand_once_and_offer_only_legal_moves(setup):
    random = Random(0)
    for table in positions(setup, every=29):
        assert "```" not in assert_fits(drawn(table, None))
        seat = table.prompts[0].seat if table.prompts else random.randrange(setup.seats)
        panel, hand = drawn(table, seat), table.state.hands[seat]
        (block,) = re.findall(r"```\n(.*?)\n```", assert_fits(panel), re.DOTALL)
        assert sorted(re.sub(r"no cards|\|", "", block).split()) == sorted(map(card_name, hand))

        buttons = [one for row in panel.blocks if isinstance(row, Buttons) for one in row.items]
        controls = [Control.parse(one.id) for one in buttons if isinstance(one, Button)]
        moves = [read_move(one.argument) for one in controls if one.action == "move"]
        assert moves or not table.prompts or "pick" in str(panel)
        assert all(is_legal(setup.game, table.state, seat, one, setup.chance()) for one in moves)


@pytest.mark.parametrize(
    ("key", "options", "cards", "changes"),
    [
        ("leader", {"decks": 2, "jokers": True}, pack(2, 4), {}),
        ("valepaska", {"may_draw": True}, pack(), {"phase": "turn", "plays": 1}),
    ],
)
def test_every_hand_size_fits_up_to_the_whole_pack(key, options, cards, changes):
    setup = Setup(PRESENTERS[key].game, 5, options)
    shuffled, dealt = Chance(b"").shuffled(cards, ""), setup.deal()
    for size in range(1, len(cards) + 1):
        hand = tuple(sorted(shuffled[:size]))
        state = replace(dealt, hands=(hand, *dealt.hands[1:]), turn=0, **changes)
        for picks in (None, Picks(hand[:4], None), Picks(hand[::7], None)):
            assert card_name(hand[-1]) in assert_fits(drawn(table_of(setup, state), 0, picks))


def lines_of(screen):
    texts = [getattr(block, "text", block) for block in screen.blocks]
    text = "\n".join(one for one in texts if isinstance(one, str))
    return [line for line in text.splitlines() if line != "```"]


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_in_play_there_are_few_lines_a_deadline_in_words_and_one_steady_picture(setup):
    random, sizes = Random(0), {"board": set(), "panel": set()}
    for table in islice(positions(setup, every=13), 40):
        if not table.is_open:
            continue
        seats = (None, table.prompts[0].seat, random.randrange(setup.seats))
        board, awaited, other = screens = [drawn(table, seat) for seat in seats]
        assert len(lines_of(board)) <= 4 and max(map(len, map(lines_of, screens))) <= 5
        for screen in (board, awaited):
            assert any(re.search(r"\d s\b", line) and "<t:" in line for line in lines_of(screen))
        for kind, screen in (("board", board), ("panel", other)):
            (picture,) = (one for one in screen.blocks if isinstance(one, Picture))
            sizes[kind].add(Image.open(BytesIO(render(picture.scene))).size)
    assert len(sizes["board"]) == len(sizes["panel"]) == 1


@pytest.mark.parametrize("key", ["leader", "burnout"])
def test_a_waiting_panel_needs_no_edit_for_the_moves_of_others(key):
    setup, presenter = Setup(PRESENTERS[key].game, 4, {}), PRESENTERS[key]
    dealt, seat = setup.deal(), 0
    move = setup.game.choose(setup.game.view(dealt, 1), Level.NORMAL, Random(0)).move
    moved, events = setup.game.apply(dealt, 1, move, setup.chance())
    waiting = [table_of(setup, dealt), table_of(setup, moved, events)]
    panels = [drawn(table, seat) for table in waiting]
    assert len(set(panels)) == 2 and len({panel.without_asides for panel in panels}) == 1

    mine = for_seat(waiting[0], seat)
    left_behind = draw_panel(mine, presenter, Stage.of(mine.public), following=False)
    assert left_behind.without_asides == panels[0].without_asides
    assert "on turn" in str(panels[0]) and "on turn" not in str(left_behind)
    heading, *_, footer = lines_of(left_behind)
    assert heading == "### Wait for your turn" and "as it stood <t:" in footer


@pytest.mark.parametrize(
    ("name", "username", "pictured"),
    [("Äijä", "aija", "Äijä"), ("田中", "tanaka_t", "tanaka_t"), ("김민수", "", "GimMinSu")],
)
def test_a_name_outside_the_font_is_pictured_by_its_username_or_its_sound(name, username, pictured):
    setup = Setup(PRESENTERS["leader"].game, 2, {})
    seats = (Seat(1, name, handle=username), Seat(2, "Bo"))
    board = drawn(replace(table_of(setup, setup.deal()), seats=seats), None)
    (picture,) = (one for one in board.blocks if isinstance(one, Picture))
    assert picture.scene.chairs[0].name == pictured and name in picture.alt


def test_without_pictures_their_words_are_shown_and_names_stay_text():
    setup = Setup(PRESENTERS["leader"].game, 2, {})
    table = next(islice(positions(setup, every=1), 1, None))
    table = replace(table, seats=(Seat(1, "@everyone <@1> **`x"), Seat(2, "# Bo")))
    for viewer in (None, 0, 1):
        text = assert_fits(drawn(table, viewer))
        assert f"Top card `{card_name(table.state.pile[-1])}` · Stock " in text
        assert "\\# Bo:" in text and "\\*\\*\\`x:" in text
        assert "@everyone" not in text and "<@1>" not in text


def test_arranging_fits_at_every_step():
    setup = Setup(PRESENTERS["burnout"].game, 6, {"arranging": "strict"})
    state = setup.deal()
    hand = state.hands[state.turn]
    for laid in ((), tuple((card,) for card in hand)):
        table = table_of(setup, replace(state, laid=(laid,) * 6))
        for size in range(len(hand) + 1):
            assert "Penalty" in assert_fits(drawn(table, state.turn, Picks(hand[:size], None)))


@pytest.mark.parametrize(
    ("spelled", "move"),
    [
        ("draw...", Move("draw")),
        ("play.10hJs.9.", Move("play", (42, 47), 9)),
        ("arrange...AcjkAs/Kd", Move("arrange", groups=((4, 56, 7), (53,)))),
    ],
)
def test_the_ids_on_old_messages_keep_their_meaning(spelled, move):
    assert spell_move(move) == spelled and read_move(spelled) == move
    assert Control.parse(f"cn1:move:12:34:{spelled}") == Control("move", 12, 34, spelled)


def test_every_refusal_has_words_for_its_facts():
    checked = 0
    for path in (*Path("bot").rglob("*.py"), *Path("cogs").rglob("*.py")):
        own = next((one.refusals for key, one in PRESENTERS.items() if key in path.parts), {})
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            raised = isinstance(call, ast.Call) and getattr(call.func, "id", "") == Refusal.__name__
            if raised and isinstance(call.args[0], ast.Constant):
                words = own.get(call.args[0].value) or WORDING[call.args[0].value]
                named = {"seat": "name", "event": "news"}
                facts = {named.get(fact.arg, fact.arg) for fact in call.keywords}
                code = getattr(words, "__code__", None)
                assert not code or set(code.co_varnames[: code.co_argcount]) == facts, path
                checked += 1
    assert checked > 60


@pytest.mark.parametrize("key", SHIPPED)
def test_every_reason_of_a_computer_has_words(key):
    reasons = import_module(f"bot.games.{key}.computer").Reason
    assert set(import_module(f"cogs.{key}.words").REASONS) == set(reasons)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_every_label_that_is_suggested_means_what_its_value_does(setup):
    presenter, checked = PRESENTERS[setup.game.key], 0

    def meaning(view, **typed):
        try:
            return presenter.parse(without_notes(Typed("play", **typed)), view)
        except Refusal as refusal:
            assert not refusal.reason.startswith("unreadable")
            return refusal.reason

    for table in positions(setup, every=1 if setup.game.key == "eights" else 7):
        for view in (setup.game.view(table.state, prompt.seat) for prompt in table.prompts):
            for label, cards in presenter.suggest("cards", Typed("play"), view):
                assert meaning(view, cards=label) == meaning(view, cards=cards)
                for name, claim in presenter.suggest("claim", Typed("play", cards), view):
                    assert meaning(view, cards=label, claim=name) == meaning(
                        view, cards=cards, claim=claim
                    )
                checked += 1
    assert checked


@pytest.mark.parametrize("key", PRESENTERS)
def test_every_house_rule_and_preset_has_words(key):
    presenter = PRESENTERS[key]
    fields = presenter.game.rules_type.model_fields
    assert presenter.rule_words.keys() == fields.keys()
    assert all(
        one.annotation is bool or presenter.rule_words[name].choices for name, one in fields.items()
    )
    assert (
        presenter.minutes.keys() == presenter.game.presets.keys() <= presenter.preset_names.keys()
    )
    assert not any(one.title or one.description for one in fields.values())
