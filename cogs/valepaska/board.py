"""Draws Valepaska's board: the claim, a doubt's verdict or a burn, and at the end who lied."""

from bot.engine.cards import Cards, Rank, rank_of
from bot.engine.game import Event
from bot.games.valepaska.rules import race_seconds
from bot.games.valepaska.state import BELIEVE, DOUBT, Board, Claim, Phase, Tally, window_seconds
from bot.ui.language import N_, _, counted
from bot.ui.pictures.scenes import Face, Spot, Tone
from bot.ui.presenter import Display, backs, stock_spot
from bot.ui.screen import GREEN, RED
from bot.ui.stage import Stage
from bot.ui.text import code, dotted, heading, listed, small
from cogs.valepaska.words import badge, claimable, claimed

_BIG_MOMENTS = {"caught", "cleared", "burned"}
_TURNS = {"claimed", "drew"}
_VERDICT = ("claimed", "caught", "cleared", "took_pile")


def display(board: Board, stage: Stage) -> Display:
    answers = (
        stage.public_move(_("Doubt"), DOUBT, RED),
        stage.public_move(_("Believe"), BELIEVE, GREEN),
    )
    believers = listed(
        [stage.name(seat) for seat in board.believers if stage.answered_in_person(seat)]
    )
    spots, facts = zip(*_middle(board, stage), strict=True)
    ended_on_doubt = board.phase is Phase.OVER and board.reveal is not None
    return Display(
        heading(_headline(board, stage)),
        facts=dotted(*facts),
        spots=spots,
        sizes=board.sizes,
        on_turn=None if board.phase is Phase.RACE else board.turn,
        out=board.out,
        detail=verdict(board, stage) if ended_on_doubt else "",
        aside=small(dotted(window_line(board, stage), f"✓ {believers}" if believers else "")),
        buttons=answers if board.claim else (),
        # Translators: the game's Finnish word for its loser.
        last_place=_("the *paskahousu*"),
        told=_VERDICT if board.reveal else ("claimed",) if board.claim else (),
        automatic=("took_pile", "missed_turn", "burned"),
        news=_doubted(board, stage) if board.reveal else "",
        deadline=deadline(board, stage),
        on_last_card=()
        if board.stock
        else tuple(at for at, size in enumerate(board.sizes) if size == 1),
        more=_recap(board, stage),
        finale=spots[-1:] if ended_on_doubt else (),
        highlight=_highlight(board, stage),
    )


def claim_line(board: Board, stage: Stage) -> str:
    """Returns who claims what, or "" if no claim is open."""
    if (claim := board.claim) is None:
        return ""
    if claim.last_cards:
        # Translators: {claim} is in the nominative, as in “two threes”. It cannot be inflected.
        line = N_("{name} claims {claim}, to go out")
    else:
        line = N_("{name} claims {claim}, to burn") if claim.burns else N_("{name} claims {claim}")
    return _(line, name=stage.name(claim.seat), claim=claimed(claim.count, claim.rank))


def window_line(board: Board, stage: Stage) -> str:
    """Returns the line on the time to doubt.

    An ordinary window closes with no edit, so the line must still be true in the past tense.
    """
    if board.phase is not Phase.WINDOW or board.claim is None:
        return ""
    if is_final(board.claim):
        line = N_("{time} to doubt, ending {when}")
    else:
        line = N_("{time} to doubt · next play {when}")
    return stage.deadline(line, window_seconds(board.rules, board.claim, stage.timer))


def deadline(board: Board, stage: Stage) -> str:
    if board.phase is Phase.RACE:
        return stage.deadline(N_("{time} to open, ending {when}"), race_seconds(stage.timer))
    return stage.turn_deadline(board.turn) if board.claims else ""


def verdict(board: Board, stage: Stage) -> str:
    """Returns how the latest doubt came out."""
    if (reveal := board.reveal) is None:
        return ""
    return _(
        N_("**A lie!** {doubter} caught {name} calling {cards} {claim}.")
        if reveal.lie
        else N_("**True!** {doubter} doubted {name}, who had {cards}."),
        doubter=stage.name(reveal.doubter),
        name=stage.name(reveal.claim.seat),
        cards=code(reveal.cards),
        claim=claimed(reveal.claim.count, reveal.claim.rank),
    )


def is_final(claim: Claim | None) -> bool:
    """Returns whether a claim is settled when its window closes: a burn, or last cards."""
    return claim is not None and (claim.burns or claim.last_cards)


def _headline(board: Board, stage: Stage) -> str:
    if board.phase is Phase.RACE:
        return _("Who opens with threes?")
    if board.claim:
        return claim_line(board, stage)
    if reveal := board.reveal:
        taker = stage.name(reveal.claim.seat if reveal.lie else reveal.doubter)
        if reveal.lie:
            line = counted(
                "A lie! {name} takes {count} card",
                "A lie! {name} takes {count} cards",
                reveal.taken,
                name=taker,
            )
        else:
            line = counted(
                "True! {name} takes {count} card",
                "True! {name} takes {count} cards",
                reveal.taken,
                name=taker,
            )
        return line
    ranks = claimable(board.claims) if board.claims else ""
    return _("{name} to claim {ranks}", name=stage.name(board.turn), ranks=ranks)


def _doubted(board: Board, stage: Stage) -> str:
    assert board.reveal is not None
    doubter, name = stage.name(board.reveal.doubter), stage.name(board.reveal.claim.seat)
    return _("{doubter} doubted {name}.", doubter=doubter, name=name)


def _middle(board: Board, stage: Stage) -> list[tuple[Spot, str]]:
    """Returns each spot, with what it shows in words."""
    claim = board.claim
    spots = [(stock_spot(board.pile, _("Pile")), _("Pile {cards}", cards=board.pile))]
    if board.rules.refill:
        spots.insert(0, (stock_spot(board.stock), _("Stock {cards}", cards=board.stock)))
    if claim:
        # Translators: a short caption under a claim in the picture.
        caption = _("{name} says", name=stage.short_name(claim.seat))
        tone = Tone.BURNING if claim.burns else Tone.CLAIM
        said = _("Claimed: {claim}", claim=claimed(claim.count, claim.rank))
        spots.append(
            (Spot(caption, backs(claim.count), badge(claim.count, claim.rank), tone), said)
        )
    if reveal := board.reveal:
        shown = _turned_up(reveal.cards, reveal.claim.rank, reveal.claim.seat, stage, fresh=True)
        return [*spots, shown]
    match stage.unseen(_BIG_MOMENTS, _TURNS, board.out):
        case Event(kind="burned", seat=int(seat), amount=cards):
            # Translators: burned the pile. A short caption in the picture.
            caption = _("{name} burned", name=stage.short_name(seat))
            burn = Spot(caption, badge="" if claim else str(cards), tone=Tone.BURNING)
            said = counted(
                "{name} burned {count} card",
                "{name} burned {count} cards",
                cards,
                name=stage.labels[seat],
            )
            spots.append((burn, said))
        case Event(cards=shown_cards, rank=int(rank), other=int(seat)):
            spots.append(_turned_up(shown_cards, rank, seat, stage, fresh=False))
    return spots


def _turned_up(
    cards: Cards, rank: Rank, seat: int, stage: Stage, *, fresh: bool
) -> tuple[Spot, str]:
    """Returns a doubted play's spot and words. It is smaller once the next claim is beside it."""
    faces = tuple(Face(card, false=rank_of(card) != rank) for card in cards)
    lie, claim = any(face.false for face in faces), claimed(len(cards), rank)
    tone, name = Tone.BAD if lie else Tone.GOOD, stage.short_name(seat)
    if fresh:
        # Translators: a stamp in the picture, like the next: about 7 letters.
        stamp = _("A LIE!") if lie else _("TRUE!")
        spot = Spot(_("“{claim}”", claim=claim), faces, stamp, tone)
    else:
        caption = _("✗ {name} lied", name=name) if lie else _("✓ {name}: true", name=name)
        spot = Spot(caption, faces, tone=tone)
    words = (
        N_("{name} called {cards} {claim}: a lie")
        if lie
        else N_("{name} called {cards} {claim}: true")
    )
    return spot, _(words, name=stage.labels[seat], cards=code(cards), claim=claim)


def _recap(board: Board, stage: Stage) -> str:
    """Returns a line on each player's lies. The board has no tallies until the game is over."""
    return small(*(_tally_line(one, stage.name(seat)) for seat, one in enumerate(board.tallies)))


def _highlight(board: Board, stage: Stage) -> str:
    """Returns a line on an honest win, or else on the best liar or the best doubter."""
    tallies = [one if stage.stayed(seat) else Tally() for seat, one in enumerate(board.tallies)]
    if not tallies:
        return ""
    if board.out and stage.stayed(board.out[0]) and not tallies[board.out[0]].lies:
        return _("{name} went out first without telling one lie.", name=stage.name(board.out[0]))
    bluffs = [tally.lies - tally.caught for tally in tallies]
    doubts = [tally.right_doubts for tally in tallies]
    if max(doubts) > max(bluffs):
        name = stage.name(doubts.index(max(doubts)))
        return counted(
            "{name} caught {count} lie.", "{name} caught {count} lies.", max(doubts), name=name
        )
    if not max(bluffs):
        return "" if any(one.lies for one in board.tallies) else _("Nobody told a lie.")
    name = stage.name(bluffs.index(max(bluffs)))
    return counted(
        "{name} got away with {count} lie.",
        "{name} got away with {count} lies.",
        max(bluffs),
        name=name,
    )


def _tally_line(tally: Tally, name: str) -> str:
    if not tally.lies:
        return _("{name} never lied.", name=name)
    return counted(
        "{name} lied {count} time and got away with {bluffs}.",
        "{name} lied {count} times and got away with {bluffs}.",
        tally.lies,
        name=name,
        bluffs=tally.lies - tally.caught,
    )
