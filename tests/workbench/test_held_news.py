from queue import SimpleQueue

from ttt_studio.workbench.held_news import HeldNews


def test_news_that_can_wait_wakes_the_screen_once_and_other_news_at_once():
    wakings = SimpleQueue()
    held = HeldNews(lambda: wakings.put("woken"))
    held.can_wait = True
    held.add(min)
    held.add(max)
    wakings.get(timeout=20)
    assert (held.take(), wakings.empty()) == ([min, max], True)
    held.add(sum)
    assert (wakings.qsize(), held.take(), held.take()) == (1, [sum], [])
