"""CP-SAT's circuit constraint, on one worker, with subtour cuts in its LP."""

import threading
import time

from ortools.sat.python import cp_model

from task import Answer, Clock, Task


def solve(task: Task) -> Answer:
    """Runs to a proof or the time limit."""
    costs, stops = task.costs().tolist(), range(task.size)
    clock = Clock()
    model = cp_model.CpModel()
    arcs = [(i, j, model.new_bool_var("")) for i in stops for j in stops if i != j]
    length = cp_model.LinearExpr.weighted_sum(
        [used for _, _, used in arcs], [costs[i][j] for i, j, _ in arcs]
    )
    if task.budget is None:
        model.add_circuit(arcs)
        model.minimize(length)
    else:
        skips = [(i, i, model.new_bool_var("")) for i in stops[1:]]
        model.add_circuit(arcs + skips)
        model.add(length <= task.budget)
        model.maximize(sum(task.prizes) - sum(task.prizes[i] * skipped for i, _, skipped in skips))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.random_seed = task.seed

    def stop_at_limit() -> None:  # CP-SAT's own limit is not one of CPU time
        while True:
            time.sleep(0.1)
            if clock.seconds() >= task.seconds:
                solver.stop_search()

    threading.Thread(target=stop_at_limit, daemon=True).start()
    status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return clock.answer([])
    successor, route = {i: j for i, j, used in arcs if solver.value(used)}, [0]
    while successor[route[-1]] != 0:
        route.append(successor[route[-1]])
    return clock.answer(route, status == cp_model.OPTIMAL)
