"""HiGHS with subtour cuts: first on the LP, then solving the MIP again until it has one cycle."""

from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, connected_components, maximum_flow

from task import Answer, Clock, Task

FLOW_UNIT = 10**6


class Model:
    """A column for each edge, x, and then one for each visit, y."""

    def __init__(self, task: Task, costs: NDArray[np.int64]) -> None:
        self.task, self.stops = task, np.arange(task.size)
        directed = np.nonzero(~np.eye(task.size, dtype=bool))
        self.tails, self.heads = np.triu_indices(task.size, 1) if task.symmetric else directed
        self.edges = len(self.tails)
        self.columns = np.arange(self.edges + task.size, dtype=np.int32)
        self.highs = highspy.Highs()
        options = {
            "output_flag": False,
            "threads": 1,
            "random_seed": task.seed,
            "mip_rel_gap": 0.0,
            "mip_abs_gap": 0.99,
        }
        for option, value in options.items():
            self.highs.setOptionValue(option, value)

        lengths, no_edges, no_stops = (
            costs[self.tails, self.heads],
            np.zeros(self.edges),
            np.zeros(task.size),
        )
        lowest = np.r_[no_edges, 1, np.full(task.size - 1, task.budget is None)]
        objective = (
            np.r_[lengths, no_stops]
            if task.budget is None
            else np.r_[no_edges, -np.array(task.prizes)]
        )
        self.highs.addVars(len(self.columns), lowest, np.ones(len(self.columns)))
        self.highs.changeColsCost(len(self.columns), self.columns, objective)
        for stop in self.stops:
            leaving, entering, visit = (
                self.tails == stop,
                self.heads == stop,
                1.0 * (self.stops == stop),
            )
            if task.symmetric:
                self.add_row(0, 0, leaving | entering, -2 * visit)
            else:
                self.add_row(0, 0, leaving, -visit)
                self.add_row(0, 0, entering, -visit)
        if task.budget is not None:
            self.add_row(0, task.budget, lengths, no_stops)

    def add_row(self, low: float, high: float, x: NDArray[Any], y: NDArray[Any]) -> None:
        """Bounds a sum over the edges and the visits."""
        row = np.r_[x, y].astype(float)
        used = np.flatnonzero(row).astype(np.int32)
        self.highs.addRow(low, high, len(used), used, row[used])

    def cut_subtours(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> int:
        """Adds x(E(S)) <= y(S) - y_k wherever a minimum cut parts a stop k from the depot."""
        on, size = x > 1e-6, self.task.size
        ends = (self.tails[on].astype(np.int32), self.heads[on].astype(np.int32))
        graph = csr_array(((x[on] * FLOW_UNIT).round().astype(np.int32), ends), (size, size))
        graph, covered, count = graph + graph.T, np.zeros(size, dtype=bool), 0
        component = connected_components(graph, directed=False)[1]
        for stop in np.argsort(-y, kind="stable"):
            if stop == 0 or covered[stop] or y[stop] < 1e-3:
                continue
            inside = component == component[stop]
            if inside[0]:
                flow = maximum_flow(graph, int(stop), 0)
                if flow.flow_value > (2 * y[stop] - 1e-2) * FLOW_UNIT:
                    continue
                reached = breadth_first_order(
                    (graph - flow.flow) > 0, stop, return_predecessors=False
                )
                inside = np.isin(self.stops, reached)
            side = inside if 2 * inside.sum() <= size else ~inside
            self.add_row(
                -highspy.kHighsInf,
                0,
                side[self.tails] & side[self.heads],
                1.0 * (self.stops == stop) - side,
            )
            covered |= inside
            count += 1
        return count

    def cut_loose_edges(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> int:
        """Adds the rule that an edge needs both of its ends, where it is broken."""
        loose = np.flatnonzero(x > np.minimum(y[self.tails], y[self.heads]) + 1e-3)
        for edge in loose:
            weaker = min(self.tails[edge], self.heads[edge], key=y.item)
            self.add_row(
                -highspy.kHighsInf, 0, np.arange(self.edges) == edge, -1.0 * (self.stops == weaker)
            )
        return len(loose)

    def route(self, x: NDArray[np.float64]) -> list[int]:
        """The stops along a solution that is one cycle."""
        edges, route = (
            {(int(self.tails[e]), int(self.heads[e])) for e in np.flatnonzero(x > 0.5)},
            [0],
        )
        while edges:
            edge = next(e for e in edges if route[-1] in (e if self.task.symmetric else e[:1]))
            edges.remove(edge)
            route.append(sum(edge) - route[-1])
        return route[:-1]


def solve(task: Task) -> Answer:
    """Runs to a proof or the time limit. Routes have three stops or more."""
    costs = task.costs()
    clock = Clock()
    model, integral = Model(task, costs), False
    highs = model.highs
    while (left := task.seconds - clock.seconds()) > 0:
        # An LP's limit counts from the first run, a MIP's from this one.
        highs.setOptionValue("time_limit", left if integral else highs.getRunTime() + left)
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            break
        x, y = np.split(np.array(highs.getSolution().col_value), [model.edges])
        if model.cut_subtours(x, y) + model.cut_loose_edges(x, y):
            continue
        if integral:
            return clock.answer(model.route(x), proved=True)
        integral = True
        highs.changeColsIntegrality(
            len(model.columns), model.columns, np.ones(len(model.columns), dtype=np.uint8)
        )
    return clock.answer([])
