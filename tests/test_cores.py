import threading
import time

import pytest

from firstfit.cores import in_threads


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("count", [0, 1, 50])
def test_results_come_in_the_order_of_the_tasks(threads, count):
    def square(number):
        time.sleep(0.001 * (number % 3))
        return number**2

    assert in_threads(square, range(count), threads) == [number**2 for number in range(count)]


@pytest.mark.parametrize("caller_fails", [False, True])
def test_an_error_in_any_thread_reaches_the_caller_and_ends_the_work(caller_fails):
    caller, both, started = threading.current_thread(), threading.Barrier(2), []

    def work(number):
        started.append(number)
        if number < 2:
            both.wait(timeout=60)
        if (threading.current_thread() is caller) == caller_fails:
            raise ZeroDivisionError
        time.sleep(0.01)

    with pytest.raises(ZeroDivisionError):
        in_threads(work, range(1000), 2)
    assert len(started) < 1000
