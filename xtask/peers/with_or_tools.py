"""OR-Tools' routing library with guided local search. It takes no seed."""

from ortools.constraint_solver import pywrapcp
from ortools.constraint_solver.routing_enums_pb2 import (
    FirstSolutionStrategy,
    LocalSearchMetaheuristic,
)

from task import Answer, Clock, Task, prize_scale


def solve(task: Task) -> Answer:
    """Runs for the whole time."""
    costs = task.costs().tolist()
    clock = Clock()
    manager = pywrapcp.RoutingIndexManager(task.size, 1, 0)
    model = pywrapcp.RoutingModel(manager)
    transit = model.RegisterTransitMatrix(costs)  # spares a Python callback for each arc
    model.SetArcCostEvaluatorOfAllVehicles(transit)
    if task.budget is not None:
        model.AddDimension(transit, 0, task.budget, True, "length")
        scale = prize_scale(task, task.budget, 10)
        for stop in range(1, task.size):
            model.AddDisjunction([manager.NodeToIndex(stop)], scale * task.prizes[stop])
    parameters = pywrapcp.DefaultRoutingSearchParameters()
    parameters.first_solution_strategy = FirstSolutionStrategy.PATH_CHEAPEST_ARC
    parameters.local_search_metaheuristic = LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    parameters.time_limit.FromMilliseconds(int(1000 * task.seconds))
    solution = model.SolveWithParameters(parameters)
    route, index = [], model.Start(0)
    while solution and not model.IsEnd(index):
        route.append(manager.IndexToNode(index))
        index = solution.Value(model.NextVar(index))
    return clock.answer(route)
