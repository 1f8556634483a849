"""Every kind of screen of each game, from games that computers played with seeded chance."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from bot.engine.chance import Chance
from bot.engine.game import Appraisal, Level, Lineup
from bot.games import GAMES
from bot.games.burnout.state import Phase
from bot.history.review import Decision, Review
from bot.history.screens.replay import draw_replay
from bot.history.screens.review import ReviewPages
from bot.tables.public import Clock, Presence, Seat, Status
from bot.tables.replay import FinishedGame
from bot.tables.table import Table
from bot.tables.views import for_seat, public
from bot.ui.controls import Picks
from bot.ui.screens.board import draw_board
from bot.ui.screens.more import draw_more
from bot.ui.screens.panel import draw_panel
from bot.ui.screens.rules import draw_lesson
from bot.ui.stage import Stage
from cogs.games import game_cogs

PRESENTERS = {cog.presenter.game.key: cog.presenter for cog in game_cogs()}
SHORT_NAMES = ("Ann", "Bo", "Cy", "Dee")
LONG_NAMES = (
    "Maximiliana von Habsburg-Lorrain",
    "xX_The_Legendary_Card_Shark_Xx",
    "田中太郎と愉快な仲間たち",
    "Александра Константинопольская",
    "عبد الرحمن بن محمد الفاروق",
    "Wolfeschlegelsteinhausenberger 3",
)

USERNAMES = {LONG_NAMES[2]: "tanaka.taro", LONG_NAMES[4]: "abdulrahman_f"}


class Sitting:
    """One game, whose tables can be searched for a position."""

    def __init__(self, key, names, channel, now, seed=0, **rules):
        game, random = GAMES[key], Random(seed)
        self.presenter, self.moves = PRESENTERS[key], []
        seats = tuple(
            Seat(at + 1, name, handle=USERNAMES.get(name, ""))
            for at, name in enumerate(names[: max(game.seats)])
        )
        table = Table(
            *(
                7,
                1,
                channel,
                key,
                game.revision,
                game.rules_type(**rules),
                60,
                str(seed),
                1,
                now,
                now,
            ),
            hints=True,
            seats=seats,
        )
        self.lobby, chance = table, Chance.mix(table.seed, "")
        table = replace(table, status=Status.PLAYING, dealer=0)
        state, recent = game.deal(table.rules, Lineup(len(seats), 0), chance)
        self.tables = []
        while prompts := game.prompts(state, table.timer):
            clock = Clock(game.moment(state), now, now, now)
            self.tables.append(replace(table, state=state, recent=recent[-8:], clock=clock))
            seat = prompts[0].seat
            move = game.choose(game.view(state, seat), Level.NORMAL, random).move
            state, events = game.apply(state, seat, move, chance)
            recent = (*recent[-8:], *events)
            self.moves.append((seat, move))
        places = game.places(state)
        ratings = tuple((at + 1, 1000, 1042 - 17 * place) for at, place in enumerate(places))
        ending = {"status": Status.FINISHED, "places": places, "ratings": ratings}
        self.end = replace(self.tables[-1], state=state, recent=recent[-8:], **ending)

    def first(self, wanted, after=0):
        return next(table for table in islice(self.tables, after, None) if wanted(table))

    def after(self, kind):
        return self.first(lambda table: table.recent[-1].kind == kind)

    def board(self, table):
        return draw_board(public(table), self.presenter, Stage.of(public(table)))

    def panel(self, table, seat=None, picks=None, following=True):
        mine = for_seat(table, table.prompts[0].seat if seat is None else seat)
        return draw_panel(mine, self.presenter, Stage.of(mine.public), picks, 1, following)

    def review(self, table):
        """The move that is due there is each of three mistakes, and the best move too."""
        view = table.game.view(table.state, table.prompts[0].seat)
        made, better = (
            table.game.choose(view, one, Random(0)) for one in (Level.EASY, Level.NORMAL)
        )
        loss = 4 if table.game_key == "burnout" else 0.25
        judged = Decision(0, view, made.move), Appraisal(better, loss, 0.1)
        review = Review((judged,) * 3, judged, 19, whole=False)
        return ReviewPages(public(self.end), self.presenter, review)

    def reviews(self, table):
        pages = self.review(table)
        return {
            "review": pages.summary(),
            "review-puzzle": pages.puzzle(1),
            "review-answer": pages.answer(1, pages.review.best[1].better.move),
        }

    def shared(self):
        """The screens that every game has."""
        table, end = self.tables[len(self.tables) // 3], self.end
        idle = (table.state.turn + 1) % len(table.seats)
        away = tuple(replace(seat, presence=Presence.AWAY) for seat in table.seats)
        game = FinishedGame(end, tuple(self.moves))
        return {
            "lobby": self.board(self.lobby),
            "rules": draw_lesson(self.presenter, table.rules, table.timer),
            "more": draw_more(public(table), self.presenter, Stage.of(public(table))),
            "replay": draw_replay(game, self.presenter, len(self.moves) // 4),
            "replay-end": draw_replay(game, self.presenter, len(self.moves)),
            "board": self.board(table),
            "board-vote": self.board(replace(table, votes=(1,))),
            "board-paused": self.board(replace(table, seats=away)),
            "board-result": self.board(end),
            "panel-paused": self.panel(replace(table, seats=away), idle),
            "panel-away": self.panel(replace(table, seats=(away[0], *table.seats[1:])), 0),
            "panel-result": self.panel(end, 0),
        }


played = cache(Sitting)
"""A game is the same in every language."""


def holding(table, count, **changes):
    """The player on turn has so many cards, spread over the pack."""
    state = table.state
    cards = sorted(Random(0).sample(range(4, 56), count))
    hands = tuple(tuple(cards) if at == state.turn else one for at, one in enumerate(state.hands))
    return replace(table, state=replace(state, hands=hands, **changes))


def leader(*setting):
    play = played("leader", *setting, jokers=True)

    def ranks(table):
        return {card >> 2 for card in table.game.view(table.state, table.state.turn).playable}

    choice = play.first(lambda table: len(ranks(table)) > 1, after=5)
    last = play.first(lambda table: 1 in map(len, table.state.hands))
    return play.shared() | {
        **play.reviews(choice),
        "board-choice": play.board(choice),
        "board-last-card": play.board(last),
        "board-out": play.board(play.after("out")),
        "panel-choice": play.panel(choice),
        "panel-draw": play.panel(play.first(lambda table: not ranks(table))),
        "panel-waiting": play.panel(last, last.recent[-1].seat),
        "panel-waiting-unfollowed": play.panel(last, last.recent[-1].seat, following=False),
        "panel-30": play.panel(holding(choice, 30)),
        "panel-30-lead": play.panel(holding(play.tables[0], 30)),
    }


def valepaska(*setting):
    play = played("valepaska", *setting, may_draw=True)
    lie = play.first(lambda table: (one := table.state.reveal) and one.lie and one.claim.count > 1)
    claim = play.first(lambda table: table.state.claim, after=play.tables.index(lie))
    turn, big = claim.state.turn, holding(lie, 30)
    other = next(at for at in range(len(claim.seats)) if at not in (turn, claim.state.claim.seat))
    burning = play.first(lambda table: table.state.claim and table.state.claim.burns)
    picks = Picks(big.state.hands[big.state.turn][3:5], None)
    return play.shared() | {
        **play.reviews(lie),
        "review-puzzle-doubt": play.review(claim).puzzle(1, missed=True),
        "review-best": play.review(lie).best(),
        "review-too-few": replace(play.review(lie), review=Review((), None, 2, True)).summary(),
        "review-puzzle-30": play.review(big).puzzle(1),
        "review-puzzle-picked": play.review(big).puzzle(1, picks),
        "board-race": play.board(play.tables[0]),
        "board-lie": play.board(lie),
        "board-true": play.board(play.first(lambda t: (one := t.state.reveal) and not one.lie)),
        "board-claim": play.board(claim),
        "board-burn": play.board(play.after("burned")),
        "panel-race": play.panel(play.tables[0]),
        "panel-lie": play.panel(lie, lie.state.reveal.claim.seat),
        "panel-lead": play.panel(lie, lie.state.turn),
        "panel-doubt": play.panel(claim, other),
        "panel-turn": play.panel(claim, turn),
        "panel-bluff": play.panel(claim, turn, Picks(claim.state.hands[turn][:2], None)),
        "panel-16-lead": play.panel(holding(lie, 16)),
        "panel-16": play.panel(holding(claim, 16, stock=()), turn),
        "panel-25": play.panel(holding(claim, 25, stock=()), turn),
        "panel-30": play.panel(holding(claim, 30, stock=()), turn),
        "panel-30-burning": play.panel(holding(burning, 30), burning.state.turn),
        "panel-30-waiting": play.panel(holding(big, 30, turn=other), big.state.turn),
        "panel-30-doubt": play.panel(
            holding(burning, 30, turn=burning.state.claim.seat), burning.state.turn
        ),
        "panel-30-menus": play.panel(big, picks=Picks((), None, chapter=1)),
        "panel-30-lead": play.panel(big),
        "panel-30-bluff": play.panel(big, picks=picks),
    }


def burnout(*setting):
    play, strict = played("burnout", *setting), played("burnout", *setting, arranging="strict")
    turn = play.first(lambda table: table.state.round == 2 and table.state.drawn)
    show = play.first(lambda table: table.state.phase is Phase.SHOW)
    offer = play.first(lambda table: table.state.offers)
    going_out = play.tables[play.tables.index(show) - 1]
    finishing = strict.first(lambda table: table.state.phase is Phase.ARRANGE)
    hand = turn.state.hands[turn.state.turn]
    by_hand = replace(turn, state=replace(turn.state, laid=((hand[:2],),) * len(turn.seats)))
    return play.shared() | {
        **play.reviews(turn),
        "board-turn": play.board(turn),
        "board-scores": play.board(show),
        "board-offer": play.board(offer),
        "panel-draw": play.panel(play.tables[1]),
        "panel-discard": play.panel(turn),
        "panel-every-card": play.panel(turn, picks=Picks((), turn.clock.moment.id)),
        "panel-go-out": play.panel(going_out),
        "panel-waiting": play.panel(turn, (turn.state.turn + 1) % len(turn.seats)),
        "panel-arranging": play.panel(turn, picks=Picks(hand[:1], None)),
        "panel-by-hand": play.panel(by_hand),
        "panel-scores": play.panel(show),
        "panel-offer": play.panel(offer, offer.state.offers[0]),
        "panel-strict": strict.panel(strict.tables[0]),
        "panel-strict-arranging": strict.panel(strict.tables[0], picks=Picks((), None)),
        "panel-by-hand-arranging": play.panel(by_hand, picks=Picks((), None)),
        "panel-strict-end": strict.panel(finishing),
        "panel-strict-end-arranging": strict.panel(finishing, picks=Picks((), None)),
    }


def gallery(names, channel, now):
    """By game and kind. The names of those that must fit a phone go on with `board` or `panel`."""
    return {
        f"{game.__name__}-{kind}": screen
        for game in (leader, valepaska, burnout)
        for kind, screen in game(names, channel, now).items()
    }
