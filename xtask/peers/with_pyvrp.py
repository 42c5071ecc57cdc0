"""PyVRP on a budgeted route: one vehicle with a longest distance, and optional clients."""

import numpy as np
import pyvrp

from task import Answer, Clock, Task, prize_scale


def solve(task: Task) -> Answer:
    """Runs for the whole time."""
    if task.budget is None:
        raise SystemExit("this adapter needs a budget")
    costs = task.costs()
    clock = Clock()
    scale = prize_scale(task, task.budget, 3)
    data = pyvrp.ProblemData(
        [pyvrp.Location(0, 0) for _ in range(task.size)],
        [
            pyvrp.Client(i, prize=scale * task.prizes[i], required=False)
            for i in range(1, task.size)
        ],
        [pyvrp.Depot(0)],
        [pyvrp.VehicleType(1, max_distance=task.budget)],
        [costs],
        [np.zeros_like(costs)],
    )
    # The default penalty starts at 50,000, far above what a prize is worth.
    penalty = pyvrp.PenaltyParams(solutions_between_updates=50, max_penalty=30)
    result = pyvrp.solve(
        data,
        lambda _: clock.seconds() >= task.seconds,
        seed=task.seed,
        collect_stats=False,
        params=pyvrp.SolveParams(penalty=penalty),
    )
    visits = [visit for route in result.best.routes() for visit in route]
    return clock.answer([0] + [visit.idx + 1 for visit in visits if visit.is_client()])
