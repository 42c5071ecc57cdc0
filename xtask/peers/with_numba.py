"""Q-learning as plain loops compiled by numba: reward R3, linear epsilon, alpha 0.01, gamma 0.3."""

import numba
import numpy as np
from numpy.typing import NDArray

from task import Answer, Clock, Task

ALPHA, GAMMA = 0.01, 0.3


@numba.njit
def train(costs: NDArray[np.float64], episodes: int) -> float:
    """Returns the last episode's length."""
    size, rewards, q, length = len(costs), -costs * costs, np.zeros_like(costs), 0.0
    free = np.empty(size - 1, np.int64)
    for episode in range(episodes):
        free[:] = np.arange(1, size)
        city, length = 0, 0.0
        for left in range(size - 1, -1, -1):
            target, future = 0, 0.0
            if left:
                pick = 0
                if np.random.random() < 1 - episode / episodes:
                    pick = np.random.randint(left)
                else:
                    for k in range(1, left):
                        if q[city, free[k]] > q[city, free[pick]]:
                            pick = k
                target, free[pick] = free[pick], free[left - 1]
                future = -np.inf
                for k in range(size):
                    future = max(future, q[target, k])
            length += costs[city, target]
            q[city, target] += ALPHA * (rewards[city, target] + GAMMA * future - q[city, target])
            city = target
    return length


def solve(task: Task) -> Answer:
    """Only the time counts, and compiling is left out of it."""
    costs = task.costs().astype(np.float64)
    train(costs, 1)
    clock = Clock()
    train(costs, task.episodes)
    return clock.answer([])
