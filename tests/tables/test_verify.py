"""Games from the real bot verify, and no altered one does."""

import hashlib
import json
from pathlib import Path
from random import Random

import pytest

from bot.engine.chance import commitment
from bot.games import GAMES
from bot.tables.export import Turn, add_checks
from bot.tables.reading import read_export
from bot.tables.verify import Mismatch, verify
from tests.players import by_taps, play_out

FIXTURES = Path(__file__).parents[1] / "fixtures" / "exports"
each_game = pytest.mark.parametrize("game", GAMES)


def fixture(game):
    return read_export((FIXTURES / f"{game}.json").read_bytes())


def mismatch(record):
    with pytest.raises(Mismatch) as caught:
        verify(record)
    return str(caught.value)


def forged(record):
    """What is found when the forger has rewritten every check."""
    add_checks(record)
    return mismatch(record)


async def download(night):
    replay = await night.ann.tap(night.board, "Replay")
    (file,) = (await night.ann.tap(replay, "Export")).stored.attachments
    return night.env.backend.cdn.get(file["url"])


async def leave(player):
    question = await player.slash("leave")
    assert "✅" in (await player.tap(question, "Leave the game")).text


@each_game
def test_old_exports_verify_for_ever(game):
    """Never make these files again: players hold others like them."""
    record = fixture(game)
    verify(record)
    assert record.game == game and len(record.moves) > 10


def test_an_old_export_in_which_the_last_person_played_on_against_a_stand_in():
    record = fixture("played_on")
    verify(record)
    assert len(record.players) == 2 and "resign" in [turn.move for turn in record.moves[:-1]]


@each_game
async def test_a_game_that_everybody_left_verifies(night, game):
    players = await night.open(game, 2, preset="quick")
    lobby = (await night.ann.tap(night.board, "More")).text
    await night.ann.slash("computer")
    await night.ann.slash("start")
    await play_out(night, players, by_taps, until=lambda: night.table.moves >= 3)
    await leave(night.bob)
    await leave(night.ann)

    record = read_export(await download(night))
    verify(record)
    assert record.commitment in lobby
    assert [turn.move for turn in record.moves[-2:]] == ["resign", "conclude"]
    assert [player.place for player in record.players] == [2, 3, 1]

    last = len(record.moves)
    record.moves[-1] = Turn(seat=2, move="draw")
    assert forged(record).startswith(f"Move {last}: no person was still in")


def test_the_recipe_in_the_docs_deals_the_same_hand():
    page = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")
    recipe = {}
    exec(page.split("```python\n")[1].split("```")[0], recipe)
    record = fixture("valepaska")
    cards = recipe["shuffle"](record.seed, record.salt, "deal", recipe["PACK"])
    assert set(cards[5:10]) == set(record.players[1].dealt)


@each_game
@pytest.mark.parametrize(
    ("field", "value", "place"),
    [
        ("seed", "0" * 64, "Seed"),
        ("commitment", "0" * 64, "Seed"),
        ("salt", "1", "Set-up"),
        ("dealer", -1, "Set-up"),
        ("table", 999, "Set-up"),
        ("revision", 999, "Set-up"),
        ("game", "poker", "Set-up"),
        ("rules", {}, "Set-up"),
    ],
)
def test_an_altered_set_up(game, field, value, place):
    assert mismatch(fixture(game).model_copy(update={field: value})).startswith(f"{place}:")


@each_game
def test_an_altered_card_or_place(game):
    record = fixture(game)
    record.players[1].place += 1
    assert mismatch(record).startswith("Result, seat 2 ('Bob'): the moves give place")
    record.players[1].dealt.reverse()
    assert mismatch(record).startswith("Deal, seat 2 ('Bob'): the seed deals")


@each_game
def test_any_move_that_is_altered_dropped_or_doubled(game):
    record = fixture(game)
    moves, random = record.moves, Random(game)
    for at in {0, len(moves) - 1, *random.sample(range(len(moves)), 10)}:
        turn = moves[at]
        changes = {"seat": turn.seat ^ 1, "move": "pass", "cards": ["JK"] * 3, "claim": "JK"}
        altered = [[turn.model_copy(update={name: value})] for name, value in changes.items()]
        for replacement in [*altered, [], [turn, turn]]:
            record.moves = [*moves[:at], *replacement, *moves[at + 1 :]]
            assert mismatch(record).startswith(f"Move {at + max(1, len(replacement))}:")


@each_game
def test_another_seed_with_its_own_commitment_deals_other_cards(game):
    record = fixture(game)
    record.seed, record.commitment = "other", commitment("other")
    assert forged(record).startswith("Deal, seat 1")


@each_game
@pytest.mark.parametrize(
    ("turns", "words"),
    [
        ([Turn(seat=0, move="conclude")], "Move 1: a table does not conclude"),
        ([Turn(seat=0, move="resign")] * 2, "Move 2: only a person who is still in"),
        ([Turn(seat=2, move="resign")], "Move 1: only a person who is still in"),
        ([Turn(seat=2, move="remove")], "Move 1: only a person who is still in"),
        ([Turn(seat=0, move="call_off")], "Move 2: the game was already over"),
        ([Turn(seat=2, move="remove")], "Move 1: only a person who is still in"),
        ([Turn(seat=-1, move="draw")], "Move 1: there is no such seat"),
        ([Turn(seat=0, move="play", cards=["1♣"])], "Move 1: there is no card or rank '1♣'"),
        ([Turn(seat=0, move="cheat")], "Move 1: the rules refuse it"),
    ],
)
def test_moves_that_no_table_makes(game, turns, words):
    record = fixture(game)
    record.moves[:0] = [turn.model_copy() for turn in turns]
    assert forged(record).startswith(words)


@each_game
def test_a_move_after_the_end(game):
    record = fixture(game)
    record.moves.append(Turn(seat=0, move="resign"))
    assert forged(record) == f"Move {len(record.moves)}: the game was already over."


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rules": {"limit": 10**9}}, "House rules: At limit"),
        ({"dealer": 9}, "the dealer has no seat"),
        ({"players": []}, "no table deals to these players"),
        ({"game": "poker"}, "knows no game 'poker'"),
    ],
)
def test_a_set_up_that_no_table_has(changes, words):
    assert words in forged(fixture("burnout").model_copy(update=changes))


@each_game
def test_nonsense_with_true_checks_is_a_mismatch_and_never_a_crash(game):
    record, random = fixture(game), Random(game)
    moves = record.moves[:40]
    verbs = sorted({turn.move for turn in record.moves} | {"arrange", "best", "done"})
    for _ in range(200):
        seat = random.randrange(len(record.players))
        cards = random.choices([*record.players[seat].dealt, "JK"], k=random.randrange(4))
        nonsense = Turn(
            seat=seat,
            move=random.choice(verbs),
            cards=random.choice([cards, []]),
            claim=random.choice([None, "2", "A"]),
            groups=random.choice([[], [[]], [cards, cards]]),
        )
        record.moves = [*moves[: random.randrange(len(moves) - 2)], nonsense]
        assert forged(record).startswith("Move ")


def test_the_checks_follow_the_documented_format():
    fields = json.loads((FIXTURES / "leader.json").read_text(encoding="utf-8"))
    move = fields["moves"][0]
    facts = [fields["check"], move["seat"], move["move"], move.get("cards", []), None, []]
    digest = hashlib.sha256(json.dumps(facts, separators=(",", ":")).encode()).hexdigest()
    assert move["check"] == digest[:12]
