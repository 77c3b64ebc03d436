"""The order in which the phone's app does its slow work."""

import asyncio

from blackjack.ui.phone.turns import Queue


def test_work_that_is_put_off_sleeps_until_an_urgent_job_comes(monkeypatch):
    monkeypatch.setattr("blackjack.ui.phone.turns._QUIET_BEFORE_LOADING", 0)
    for name in ("_QUIET_BEFORE_LATER_WORK", "_LONGEST_WAIT"):
        monkeypatch.setattr(f"blackjack.ui.phone.turns.{name}", 600)

    async def order_of_jobs():
        queue, done = Queue(lambda: asyncio.sleep(0)), asyncio.Queue()

        def add(name, urgent):
            queue.add(lambda: done.put_nowait(name), urgent=urgent)

        add("review", urgent=False)
        add("advice", urgent=True)
        order = [await done.get()]
        await asyncio.sleep(0.05)
        add("chart", urgent=True)
        order.append(await done.get())
        add("next review", urgent=False)  # only the latest is put off
        order.append(await done.get())
        await asyncio.sleep(0.05)
        assert done.empty()
        return order

    assert asyncio.run(asyncio.wait_for(order_of_jobs(), 60)) == ["advice", "chart", "review"]
