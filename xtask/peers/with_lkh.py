"""LKH 3.0.8, through elkai: one run, to the time limit or the best known length."""

from elkai import _elkai

from task import Answer, Clock, Task


def as_full_matrix(task: Task) -> str:
    """The one layout of explicit weights that elkai reads without crashing."""
    header = [
        f"TYPE : {'TSP' if task.symmetric else 'ATSP'}",
        f"DIMENSION : {task.size}",
        "EDGE_WEIGHT_TYPE : EXPLICIT",
        "EDGE_WEIGHT_FORMAT : FULL_MATRIX",
        "EDGE_WEIGHT_SECTION",
    ]
    rows = [" ".join(map(str, row)) for row in task.costs().tolist()]
    return "\n".join([*header, *rows, "EOF", ""])


def solve(task: Task, *settings: str) -> Answer:
    """The tour is empty if LKH's preprocessing outlasts the limit."""
    lines = [
        "PROBLEM_FILE = :stdin:",
        "RUNS = 1",
        "MAX_TRIALS = 100000000",
        f"SEED = {task.seed}",
        f"TOTAL_TIME_LIMIT = {task.seconds}",
        f"OPTIMUM = {task.best}",
        "STOP_AT_OPTIMUM = YES",
        *settings,
        "",
    ]
    problem = task.tsplib or as_full_matrix(task)
    clock = Clock()
    return clock.answer([stop - 1 for stop in _elkai.solve_problem("\n".join(lines), problem)])
