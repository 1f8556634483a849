from dataclasses import replace

from bot.engine.cards import pack
from bot.engine.game import Move
from bot.games.valepaska.state import Memory
from tests.games.adapter import Adapter, gathered, mixed


def _redeal(state, viewer, random):
    hidden = [() if seat == viewer else hand for seat, hand in enumerate(state.hands)]
    stock, pile, burned, *hidden = mixed([state.stock, state.pile, state.burned, *hidden], random)
    hands = tuple(gathered(new) or old for new, old in zip(hidden, state.hands, strict=True))
    faces = tuple(
        seen if seat == viewer else tuple(mixed(seen, random))
        for seat, seen in enumerate(state.memory.faces)
    )
    # Others see a held move only as a belief, and learn who lied only at the end.
    held = state.held if state.turn == viewer else None
    tallies = state.tallies
    if state.phase != "over":
        tallies = tuple(replace(one, lies=one.caught + random.randrange(9)) for one in tallies)
    memory = Memory(state.memory.transfers, faces)
    changes = {"hands": hands, "stock": stock, "pile": pile, "burned": burned}
    return replace(state, **changes, held=held, tallies=tallies, memory=memory)


def _unprompted(view, random):
    if not view.hand or not view.board.claims:
        return Move("doubt")
    play = Move("play", (random.choice(view.hand),), random.choice(view.board.claims))
    return random.choice([play, play, Move("draw"), Move("believe"), Move("doubt")])


ADAPTER = Adapter(
    pack=lambda rules: pack(),
    cards=lambda state: gathered(*state.hands, state.stock, state.pile, state.burned),
    redeal=_redeal,
    unprompted=_unprompted,
)
