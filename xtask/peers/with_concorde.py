"""Concorde, as the program that TOURLAB_CONCORDE names. It is free for academic use only."""

import os
import resource
import subprocess

from task import Answer, Task


def solve(task: Task) -> Answer:
    """Concorde ends only with a proof, so at the time limit it has no route."""
    (task.folder / "problem.tsp").write_text(task.tsplib or "")
    command = [os.environ["TOURLAB_CONCORDE"], "-s", str(task.seed), "-o", "tour", "problem.tsp"]
    try:
        subprocess.run(
            command, cwd=task.folder, capture_output=True, timeout=task.seconds, check=True
        )
    except subprocess.TimeoutExpired:
        return Answer([], task.seconds, proved=False)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    _, *route = map(int, (task.folder / "tour").read_text().split())
    start = route.index(0)
    return Answer([route[start:] + route[:start]], usage.ru_utime + usage.ru_stime, proved=True)
