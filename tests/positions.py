"""Tables on the simulated Discord whose cards a test has chosen."""

from dataclasses import replace

from bot.engine.notation import read_cards
from bot.tables import codec
from bot.tables.step import Step
from tests.games.burnout.positions import ABOUT_TO_GO_OUT, COSTING, hand_of


async def rig(night, *hands, **changes):
    """Put other cards in the stored game, and have the bot start from there."""
    table = night.table
    state = replace(table.state, hands=tuple(map(hand_of, hands)) or table.state.hands, **changes)
    rigged = replace(
        table, state=state, clock=replace(table.clock, moment=table.game.moment(state))
    )
    await night.services.registry.store.save(codec.change(table, Step(rigged), table.clock.began))
    await night.restart()


async def leader(night, *hands, top="7s", **options):
    """Ann is to play."""
    players = await night.deal("leader", len(hands) - options.get("computers", 0), **options)
    rank = read_cards(top)[0] >> 2
    await rig(night, *hands, pile=read_cards(top), wanted=(rank, rank % 13 + 1), turn=0)
    return players


async def valepaska(night, *hands, **options):
    """The race to open is on."""
    players = await night.deal("valepaska", len(hands) - options.get("computers", 0), **options)
    await rig(night, *hands, turn=0)
    return players


async def burnout(night, *hands, totals=None, **options):
    """Fours are wild, and Ann is to discard."""
    players = await night.deal("burnout", len(hands) - options.get("computers", 0), **options)
    standings = tuple(
        replace(standing, total=total)
        for standing, total in zip(night.table.state.standings, totals or [0] * 6, strict=False)
    )
    await rig(night, *hands, turned=read_cards("4d")[0], turn=0, standings=standings)
    return players


async def round_over(night, **options):
    """Ann has gone out on 10, Bob is on 51, and Cat has burned on 52."""
    hands = (ABOUT_TO_GO_OUT, COSTING[11], COSTING[7])
    players = await burnout(night, *hands, totals=(10, 40, 45), **options)
    await night.ann.slash("discard", card="9d")
    return players


async def refused(night, answering, *words):
    """Await an interaction, which must be privately refused and change nothing."""

    def public():
        return night.table, [seen.text for seen in night.messages() if seen.stored.components]

    before = public()
    answer = await answering
    assert answer.text.startswith("🚫") and (answer.private or answer.channel != night.channel.id)
    assert all(word in answer.text for word in words), answer
    assert public() == before
    return answer
