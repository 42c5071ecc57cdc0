"""fast-tsp, for symmetric tours with costs up to 65,535. It takes no seed."""

import fast_tsp

from task import Answer, Clock, Task


def solve(task: Task) -> Answer:
    """Runs for the whole time."""
    costs = task.costs()
    clock = Clock()
    return clock.answer(fast_tsp.find_tour(costs, duration_seconds=task.seconds, max_threads=1))
