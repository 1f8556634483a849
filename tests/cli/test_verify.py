import json
from pathlib import Path

import pytest

GAME = (Path(__file__).parents[1] / "fixtures/exports/valepaska.json").read_text(encoding="utf-8")
FIELDS = json.loads(GAME)


@pytest.fixture
def verify(cardnight):
    def run(content):
        Path("game.json").write_bytes(content if isinstance(content, bytes) else content.encode())
        return cardnight("verify", "game.json")

    return run


def changed(**fields):
    return json.dumps(FIELDS | fields)


def test_says_what_was_verified(verify):
    status, out, err = verify(GAME)
    assert (status, err) == (0, "")
    assert out.startswith(f"Verified: valepaska, table 1, {len(FIELDS['moves'])} moves.")
    assert FIELDS["commitment"] in out and "dealt, by lot" in out
    assert f"Place {FIELDS['players'][1]['place']}: seat 2, Bob" in out


RESAVED = {
    "bom": GAME.encode("utf-8-sig"),
    "powershell": GAME.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 unmarked": GAME.encode("utf-16-be"),
    "points": json.dumps(json.loads(GAME, parse_int=float)),
    "minified": json.dumps(FIELDS, separators=(",", ":")),
    "sorted": json.dumps(FIELDS, sort_keys=True, indent="\t", ensure_ascii=False) + "\n\n",
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_file_that_was_saved_again(verify, how):
    assert verify(RESAVED[how]) == verify(GAME)


REFUSED = {
    "It is empty": b"",
    "It is not JSON (line 1": b"\x89PNG\r\n\x1a\n",
    "It is not JSON (line": GAME[:1000],
    "nested too deeply": "[" * 1_000_000,
    "number that is too long": "9" * 100_000,
    "It has no format number": "[]",
    "newer format": changed(format=2),
    "gives 'seed' twice": GAME.replace("{", '{"seed": "x",', 1),
    "At moves[0].seat: Field required": changed(moves=[{}] * 100_000),
    "At dealer: Input should be a valid integer": changed(dealer=True),
    "At rules.refill": changed(rules={"refill": [[[]]]}),
    "At note: Extra inputs": changed(note="Ann won"),
    "At the top: Invalid JSON": changed(seed="\ud800"),
    "suit signs were lost": GAME.encode("cp1252", errors="replace"),
    "another encoding": GAME.encode().decode("cp1252", errors="replace"),
    "does not verify. Seed:": changed(seed="0"),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_the_cause(verify, words):
    assert words in verify(REFUSED[words]).complaint


def test_a_huge_file_is_not_read(cardnight):
    with Path("huge.json").open("wb") as file:
        file.truncate(1 << 30)
    assert "over 16 MB" in cardnight("verify", "huge.json").complaint


def test_names_stay_text(verify):
    name = "[red]Bob\nPlace 1: Eve\x1b[2J\u202e"
    hostile = GAME.replace('"Bob"', json.dumps(name))
    assert r"[red]Bob\nPlace 1: Eve\x1b[2J\u202e" in verify(hostile).out
    assert verify(changed(**{name: 1})).complaint.isprintable()
