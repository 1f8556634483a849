import asyncio

from bot.delivery.rate_limit import RateLimit, Urgency


async def queue(rate_limit, served, **urgencies):
    async def wait(name, urgency):
        if await rate_limit.admit(urgency, name):
            served.append(name)

    tasks = [asyncio.create_task(wait(*one)) for one in urgencies.items()]
    await asyncio.sleep(0)
    return tasks


async def test_the_most_urgent_goes_first_and_a_recalled_wait_takes_no_turn():
    rate_limit, served = RateLimit(), []
    rate_limit.limit(10)
    other, board, on_turn = Urgency.OTHER, Urgency.BOARD, Urgency.ON_TURN
    tasks = await queue(rate_limit, served, a=other, b=board, c=other, d=on_turn, e=other)
    assert rate_limit.waiting_as("c") is other

    rate_limit.recall("c")
    await asyncio.gather(*tasks)

    assert served == ["d", "b", "a", "e"] and rate_limit.waiting_as("c") is None


async def test_a_request_that_is_still_out_keeps_its_permit():
    rate_limit, served = RateLimit(), []
    rate_limit.limit(1)
    first, second = await queue(rate_limit, served, a=Urgency.BOARD, b=Urgency.BOARD)
    await first
    with rate_limit.spending():
        await asyncio.sleep(1.1)
    await asyncio.sleep(0)
    assert served == ["a"]

    await second
    assert served == ["a", "b"]
