"""Runs one peer on one task: `run.py PEER FOLDER` prints its answer as a line of JSON."""

import json
import sys
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from task import Task

# Each peer's module, and the settings that follow the task. They load one at a time, since
# OR-Tools and highspy each bring their own HiGHS.
PEERS: dict[str, tuple[str, ...]] = {
    "lkh": ("with_lkh",),
    "lkh-tuned": ("with_lkh", "INITIAL_PERIOD = 100", "PATCHING_C = 3", "PATCHING_A = 2"),
    "lkh-popmusic": ("with_lkh", "INITIAL_PERIOD = 100", "CANDIDATE_SET_TYPE = POPMUSIC"),
    "fast-tsp": ("with_fast_tsp",),
    "pyvrp": ("with_pyvrp",),
    "pyvrp-fleet": ("with_pyvrp_fleet",),
    "or-tools": ("with_or_tools",),
    "cp-sat": ("with_cp_sat",),
    "highs": ("with_highs",),
    "concorde": ("with_concorde",),
    "numba": ("with_numba",),
}

if __name__ == "__main__":
    module, *settings = PEERS[sys.argv[1]]
    answer = import_module(module).solve(Task.read(Path(sys.argv[2])), *settings)
    print(json.dumps(asdict(answer)))
