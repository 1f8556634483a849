import pytest

from bot.demo.typed import Mistyped, read_line

LEVELS = [{"name": "Very hard", "value": "hard"}, {"name": "Easy", "value": "easy"}]
COMMANDS = {
    "hand": {},
    "play": {
        "options": [{"name": "cards", "type": 3, "required": True}, {"name": "claim", "type": 3}]
    },
    "deal": {
        "options": [
            {"name": "level", "type": 3, "choices": LEVELS},
            {"name": "seats", "type": 4, "min_value": 1, "max_value": 4},
            {"name": "jokers", "type": 5},
        ]
    },
    "admin replace": {"options": [{"name": "player", "type": 6}]},
}
MENTIONS = {"ann": 1}


@pytest.mark.parametrize(
    ("line", "command", "options"),
    [
        (" /HAND ", "hand", {}),
        ("/play 7c", "play", {"cards": "7c"}),
        ("/play 7c, 8♣ | jk claim:7", "play", {"cards": "7c, 8♣ | jk", "claim": "7"}),
        ("/play Claim: K\xa0cards : Q♠", "play", {"cards": "Q♠", "claim": "K"}),
        ("/play 7c claim:fri 20:00", "play", {"cards": "7c", "claim": "fri 20:00"}),
        ("/play fri 20:00", "play", {"cards": "fri 20:00"}),
        ("/play cards:Big night: two", "play", {"cards": "Big night: two"}),
        ("/deal very hard jokers:No", "deal", {"level": "hard", "jokers": False}),
        ("/deal 4 level:easy", "deal", {"level": "easy", "seats": 4}),
        ("/admin replace @Ann", "admin replace", {"player": 1}),
    ],
)
def test_lines_as_people_type_them(line, command, options):
    assert read_line(line, COMMANDS, MENTIONS) == (command, options)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/", "no such command"),
        ("/plya 7c", "no such command"),
        ("/admin", "Which one: `/admin replace`"),
        ("/hand over", "takes no options"),
        ("/play", "needs something after `cards:`"),
        ("/play 7c claim:", "needs something after `claim:`"),
        ("/play 7c as:7", "takes `cards`, `claim`"),
        ("/play cards:7c cards:8c", "`cards` only once"),
        ("/deal medium", "one of `hard`, `easy`"),
        ("/deal seats:two", "whole number"),
        ("/deal seats:0", "at least 1"),
        ("/deal seats:5", "at most 4"),
        ("/deal jokers:maybe", "one of `true`, `false`"),
        ("/admin replace Zed", "one of `ann`"),
    ],
)
def test_a_mistake_says_what_would_work(line, words):
    with pytest.raises(Mistyped, match=words):
        read_line(line, COMMANDS, MENTIONS)
