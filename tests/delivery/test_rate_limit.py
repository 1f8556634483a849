import asyncio

from bot.delivery.api.rate_limit import RateLimit, Urgency


async def queue(rate_limit, served, **urgencies):
    async def request(name, urgency):
        if await rate_limit.wait_turn(urgency, name):
            await rate_limit.take()
            served.append(name)

    tasks = [asyncio.create_task(request(*one)) for one in urgencies.items()]
    await asyncio.sleep(0)
    return tasks


async def test_the_most_urgent_goes_first_and_a_recalled_wait_takes_no_turn():
    rate_limit, served = RateLimit(), []
    rate_limit.pause(0.05)
    retry, other, board, on_turn = reversed(Urgency)
    tasks = await queue(rate_limit, served, a=retry, b=board, c=other, d=on_turn, e=other)
    assert rate_limit.waiting_as("c") is other

    rate_limit.recall("c")
    await asyncio.gather(*tasks)

    assert served == ["d", "b", "e", "a"] and rate_limit.waiting_as("c") is None


async def test_a_request_that_is_still_out_keeps_its_permit_but_not_for_ever():
    rate_limit, served = RateLimit(1), []
    first, second = await queue(rate_limit, served, a=Urgency.BOARD, b=Urgency.BOARD)
    await first
    await asyncio.sleep(1.1)
    assert served == ["a"] and not rate_limit.has_room

    await second
    assert served == ["a", "b"]
