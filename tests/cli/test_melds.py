import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli import Failure
from bot.cli.melds import melds

app = typer.Typer()
app.command()(melds)


def run(arguments, piped=None):
    return CliRunner().invoke(app, arguments.split(), input=piped)


def penalties(result):
    return [json.loads(line)["penalty"] for line in result.stdout.splitlines()]


def failure_of(result):
    assert isinstance(result.exception, Failure)
    return str(result.exception)


def test_prints_the_best_layout():
    result = run("--wild 4 9d 3c ac 2c")
    assert (result.exit_code, result.stdout) == (0, "Penalty: 9  Melds: A♣ 2♣ 3♣  Loose: 9♦\n")


def test_prints_json():
    result = run("--wild fours --json kh jk 9d ks")
    assert result.stdout == '{"penalty": 9, "melds": [["K♥", "K♠", "JK"]], "loose": ["9♦"]}\n'


def test_distinct_suits():
    assert penalties(run("--wild 4 --json 8c 8c 8h")) == [0]
    assert penalties(run("--wild 4 --json --distinct-suits 8c 8c 8h")) == [24]


def test_reads_a_file_saved_on_windows():
    piped = "\ufeff7♣ 8♣ 9♣ 2♦\r\n\r\n  \r\nJK, A♠\r\n4h".encode()
    assert penalties(run("--wild 4 --json", piped)) == [2, 31, 20]


def test_lines_that_end_in_a_bare_cr_are_hands_of_their_own():
    assert penalties(run("--wild 4 --json", b"7c 8c\r9c\r")) == [15, 9]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--wild jk 7c", "--wild takes a rank (A, 2 to 10, J, Q or K), not 'jk'."),
        ("--wild 4 7c zz", "'zz' is not a card. Write cards like 7c, 10♥ or jk."),
        ("--wild 4 7c 8", "8 needs a suit, as in 8c or 8♣."),
        ("--wild 4 7c 7c 7c", "Two packs hold 7♣ twice, not 3 times."),
        ("--wild 4 jk jk jk", "Two packs hold JK twice, not 3 times."),
        ("--wild 4 ,", "A hand has 1 to 13 cards, and this one has 0."),
        ("--wild 4 " + "2c3c5c6c7c8c9c" * 2, "A hand has 1 to 13 cards, and this one has 14."),
        ("--wild 4 " + "7c" * 200, "A hand is at most 300 characters long."),
    ],
)
def test_mistakes(arguments, message):
    assert failure_of(run(arguments)) == message


@pytest.mark.parametrize(
    ("line", "message"),
    [(b"7c 8", "8 needs a suit, as in 8c or 8♣."), (b"7\xff", "This is not UTF-8 text.")],
)
def test_a_bad_line_is_named_and_the_answers_before_it_stand(line, message):
    result = run("--wild 4 --json", b"2c\n\n" + line + b"\n3c\n")
    assert failure_of(result) == f"Line 3: {message}"
    assert penalties(result) == [2]
