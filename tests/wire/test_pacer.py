import asyncio

from bot.ui.pacer import Pacer, Urgency


async def queue(pacer, served, **urgencies):
    async def wait(name, urgency):
        if await pacer.admit(urgency, name):
            served.append(name)

    tasks = [asyncio.create_task(wait(*one)) for one in urgencies.items()]
    await asyncio.sleep(0)
    return tasks


async def test_the_most_urgent_goes_first_and_a_recalled_wait_takes_no_turn():
    pacer, served = Pacer(), []
    pacer.limit(10)
    other, board, on_turn = Urgency.OTHER, Urgency.BOARD, Urgency.ON_TURN
    tasks = await queue(pacer, served, a=other, b=board, c=other, d=on_turn, e=other)
    assert pacer.waiting_as("c") is other

    pacer.recall("c")
    await asyncio.gather(*tasks)

    assert served == ["d", "b", "a", "e"] and pacer.waiting_as("c") is None


async def test_a_request_that_is_still_out_keeps_its_permit():
    pacer, served = Pacer(), []
    pacer.limit(1)
    first, second = await queue(pacer, served, a=Urgency.BOARD, b=Urgency.BOARD)
    await first
    with pacer.spending():
        await asyncio.sleep(1.1)
    await asyncio.sleep(0)
    assert served == ["a"]

    await second
    assert served == ["a", "b"]
