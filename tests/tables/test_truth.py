"""People play, time out, come back, leave and vote at random. No screen may say what is not so.

What really happened is kept here from the commands alone, and never read from a table's events.
"""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.engine.game import Level, Wait
from bot.engine.refusal import Refusal
from bot.games import GAMES
from bot.history.screens.replay import draw_replay
from bot.tables import commands as do
from bot.tables.agenda import Task, next_duty
from bot.tables.public import Presence, Status
from bot.tables.replay import FinishedGame
from bot.tables.step import step
from bot.tables.table import Table
from bot.tables.views import for_seat, public
from bot.ui.screen import Aside, Picture
from bot.ui.screens.board import draw_board
from bot.ui.screens.panel import draw_panel
from bot.ui.stage import Stage
from bot.ui.text import ordinal
from cogs.leaving import leave_question
from tests.ui.gallery import PRESENTERS

NAMES = ("Ann", "Bo", "Cy", "Di")
RULES = {
    "leader": [
        {"one_lower": True, "play_drawn": True, "auto_draw": True, "first_out": first_out}
        for first_out in (False, True)
    ],
    "valepaska": [{"refill": False, "burner_leads": True}, {"refill": False, "first_out": True}],
    "burnout": [{"limit": 21, "auto_draw": True}, {"limit": 21, "arranging": "strict"}],
}
EVERY_GAME = {"turn", "away", "back", "timeout", "left", "stand-in", "place", "finished for"}
MUST_COME_UP = {
    "leader": {*EVERY_GAME, "drew", "highlight"},
    "valepaska": {*EVERY_GAME, "believed", "silent", "held"},
    "burnout": {*EVERY_GAME, "pot", "burned together", "offer", "free offer", "pot less a stake"},
}
GAMES_PLAYED = 18


def words(screen):
    return "\n".join(
        block.text if isinstance(block, Aside) else block
        for block in screen.blocks
        if isinstance(block, str | Aside)
    )


def pictured(screen):
    return "\n".join(block.alt for block in screen.blocks if isinstance(block, Picture))


class Sitting:
    """Plays one game, and checks every screen after every command."""

    def __init__(self, key, seed, seen):
        self.game, self.presenter = GAMES[key], PRESENTERS[key]
        self.random, self.seen = Random(seed), seen
        rules = self.game.rules_type(**RULES[key][seed % 2])
        self.table = Table(1, 1, 1, key, self.game.revision, rules, 60, str(seed), 1, 0, 0)
        self.now, self.moves = 0, []
        self.answered, self.promised, self.finished_for = set(), {}, set()
        self.just_left = None
        """The seat that has left, while nothing else has happened but its computer's moves."""
        self.sleeper = self.random.randrange(len(NAMES))
        for user, name in enumerate(NAMES, 1):
            self.table = step(self.table, do.Join(user, name), 0).table
        self.table = step(self.table, do.Start(1, "salt"), 0).table
        if seed % 3 == 0:
            self.table = step(self.table, do.ReturnStakes(), 0).table

    def play(self):
        while self.table.is_open:
            before, command = self.table, self.next_command()
            try:
                stepped = step(before, command, self.now)
            except Refusal:
                continue
            self.table = stepped.table
            self.moves += stepped.moves
            self.remember(before, command)
            if self.table.is_open:
                self.check_in_play(before, command)
        if self.table.status is Status.FINISHED:
            self.check_result()

    def next_command(self):
        table, random = self.table, self.random
        user = random.choice(table.people) + 1
        if random.random() < 0.06 or table.paused:
            troubles = [do.Leave(user, True), do.Replace(user), do.VoteToEnd(user)]
            troubles += [do.ReturnStakes(), do.Attend(user)]
            return random.choices(troubles, [3, 1, 1, 1, 14])[0]
        awake = [one.seat for one in table.prompts if table.seats[one.seat].is_here]
        if self.game.key == "valepaska" and table.state.claim:  # The next may move in the window.
            awake += [table.state.turn] if table.seats[table.state.turn].is_here else []
        if (awake := [seat for seat in awake if seat != self.sleeper]) and random.random() < 0.9:
            seat = random.choice(awake)
            return do.Tap(seat + 1, self.choice(seat), None)
        duty = next_duty(table)
        self.now = max(self.now, duty.at)
        if duty.task in (Task.THINK, Task.STAND_IN):
            return do.ComputerMove(duty, self.choice(duty.seat))
        return do.Lapse()

    def choice(self, seat):
        return self.game.choose(self.view(seat), Level.NORMAL, self.random).move

    def view(self, seat):
        return self.game.view(self.table.state, seat)

    def remember(self, before, command):
        table = self.table
        if isinstance(command, do.Tap):
            self.answered.add(command.user - 1)
        if table.moment.id != before.moment.id:
            self.answered = set()
        if isinstance(command, do.Leave) and table.leavers != before.leavers:
            self.promised[command.user - 1] = leave_question(before, command.user)
            assert ("It ends here" in self.promised[command.user - 1]) != table.is_open
        for seat in before.contenders:
            settled = seat not in table.contenders or not table.is_open
            if settled and table.seats[seat].presence is Presence.AWAY:
                self.finished_for.add(seat)

    def board(self):
        known = public(self.table)
        return draw_board(known, self.presenter, Stage.of(known))

    def panel(self, seat):
        mine = for_seat(self.table, seat)
        return draw_panel(mine, self.presenter, Stage.of(mine.public))

    def expect(self, what, holds, text):
        self.seen[what] += 1
        assert holds, f"{what}: {text}"

    def check_in_play(self, before, command):
        table, board = self.table, self.board()
        panels = {seat: self.panel(seat) for seat in table.people}
        for screen in (board, *panels.values()):
            self.check_others(words(screen), pictured(screen))
        for seat, panel in panels.items():
            self.check_own(seat, words(panel), panel.accent is not None)
            if table.seats[seat].is_here:
                getattr(self, f"check_{self.game.key}")(seat, words(panel), before, command)
        if not (table.paused or table.votes):  # Either takes the place of the board's news.
            self.check_news(words(board), before, command)
        if table.leavers != before.leavers and self.game.key != "burnout":
            for seat in table.contenders:
                text = words(panels[seat])
                if not table.paused and "Your move is ready" not in text:
                    self.expect("left", f"{NAMES[table.leavers[-1]]} left the game." in text, text)

    def check_others(self, text, picture):
        table = self.table
        for seat, name in enumerate(NAMES):
            presence = table.seats[seat].presence
            if f"{name} is away" in text:
                self.expect("away", presence is Presence.AWAY, text)
            if f"{name} is back." in text:
                self.expect("back", presence is Presence.HERE, text)
            if re.search(f"### {name} to ", text):
                self.expect("turn", table.state.turn == seat, text)
            if re.search(f"✓ .*{name}", text):
                self.expect("believed", seat in self.answered, text)
        if pot := re.search(r"Pot ([\d,]+)", picture):
            outside = table.removed + table.left_early
            paid = sum(table.paid(seat) for seat in range(len(NAMES)) if seat not in outside)
            self.expect("pot", int(pot[1].replace(",", "")) == paid, picture)

    def check_own(self, seat, text, lit):
        table, own = self.table, self.table.seats[seat]
        if "Your turn" in text:
            self.expect("turn", table.state.turn == seat and own.is_here and lit, text)
        if own.is_here and any(one.seat == seat and one.wait is Wait.TURN for one in table.prompts):
            self.expect("turn", lit, text)
        if not table.paused:
            self.expect("away", ("Away: a computer" in text) != own.is_here, text)
        told = "Your time ran out" in text or "You missed your last turn" in text
        if told or (own.missed and own.is_here):
            self.expect("timeout", told and own.missed and own.is_here, text)
        assert not (lit and "Your time ran out" in text), text

    def check_news(self, text, before, command):
        if isinstance(command, do.Leave) and self.table.leavers != before.leavers:
            self.just_left = command.user - 1
        elif not isinstance(command, do.ComputerMove) or command.duty.seat != self.just_left:
            self.just_left = None
        if self.just_left is not None:
            self.expect("left", f"{NAMES[self.just_left]} left the game." in text, text)
        if isinstance(command, do.ComputerMove) and command.move.cards:
            in_their_name = re.search(
                f"{NAMES[command.duty.seat]} (played|discarded|claimed)", text
            )
            self.expect("stand-in", not in_their_name or "⏱" in text, text)

    def check_leader(self, seat, text, before, command):
        if len(self.table.state.hands[seat]) > len(before.state.hands[seat]):
            self.expect("drew", f"{NAMES[seat]} had to draw" in text, text)

    def check_valepaska(self, seat, text, before, command):
        view = self.view(seat)
        if view.held:
            self.expect("held", "Your move is ready" in text, text)
        elif view.may_doubt and view.answered and not view.may_play:
            believed = seat in self.answered
            what = "believed" if believed else "silent"
            self.expect(what, ("You believe it" in text) == believed, text)

    def check_burnout(self, seat, text, before, command):
        table, state = self.table, self.table.state
        if seat in state.offers:
            what = "offer" if table.staked else "free offer"
            self.expect(what, ("Pay **" in text) == table.staked, text)
        pairs = enumerate(zip(before.state.standings, state.standings, strict=True))
        burned = [at for at, (old, new) in pairs if new.burns > old.burns]
        if seat in burned and len(burned) > 1:
            self.expect("burned together", re.search(f"(You|{NAMES[seat]}) burned", text), text)

    def check_result(self):
        table, board = self.table, self.board()
        text, outcomes = words(board), public(table).outcomes
        for seat, question in self.promised.items():
            place = table.places[seat]
            said = "last" if place == len(NAMES) else ordinal(place)
            self.expect("place", f"you come {said}." in question, question)
        note = re.search("(.*) (?:was|were) away, so", text)
        for seat, name in enumerate(NAMES):
            assert (seat in self.finished_for) == bool(note and name in note[1]), text
            if seat in self.finished_for:
                ahead = all(table.places[one] < table.places[seat] for one in outcomes[seat].rivals)
                self.expect("finished for", ahead, text)
            if re.search(f"{name} was (left holding|just one card)", text):
                self.expect("highlight", table.places[seat] > 1, text)
        if won := sum(outcome.winnings for outcome in outcomes):
            replay = words(
                draw_replay(FinishedGame(table, tuple(self.moves)), self.presenter, 10**6)
            )
            self.expect(
                "pot less a stake" if table.removed else "pot", f"Pot {won:,}" in replay, replay
            )


@pytest.mark.parametrize("key", RULES)
def test_no_screen_says_what_is_not_so(key):
    seen = Counter()
    for seed in range(GAMES_PLAYED):
        Sitting(key, seed, seen).play()
    assert seen.keys() >= MUST_COME_UP[key], MUST_COME_UP[key] - seen.keys()


def test_a_winner_with_cards_left_is_not_pitied():
    sitting = Sitting("leader", 0, Counter())
    table = replace(sitting.table, yet_to_move=())
    for user in (1, 2, 3):
        table = step(table, do.Leave(user, True), 0).table
    sitting.table = table
    assert "Di wins" in words(sitting.board())
    known = public(table)
    assert sitting.presenter.display(known.board, Stage.of(known)).highlight == ""
