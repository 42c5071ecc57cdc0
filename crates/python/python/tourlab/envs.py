"""Gymnasium environments: importing this registers tourlab/Tour-v0 and tourlab/Orienteering-v0.

An action is the next stop, and an episode ends with the step back to the start. Its rewards add
up to minus the tour's length, or to the route's prize. An observation has `action_mask`, `current`
and `coordinates`, and for orienteering `prizes` and `budget_left`.

Each episode has a fresh problem of `stops` uniform points, as in Kool, van Hoof and Welling (2019),
unless `problem` gives one. Orienteering has a depot besides those stops, and takes `budget` and
`prizes`: "constant", "uniform" or "distance".

A masked action changes nothing, earns 0 and sets `info["masked_action"]`, since Gymnasium's tools
sample actions without the mask. With `strict=True` it raises ValueError.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._inputs import whole
from ._problem import Problem

__all__ = ["RoutingEnv", "RoutingVectorEnv"]

Observation = dict[str, Any]
PRIZE_SETS = {"constant": "op-const", "uniform": "op-unif", "distance": "op-dist"}


def _environments(
    count: int,
    orienteering: bool = False,
    problem: Problem | None = None,
    stops: int | None = None,
    prizes: str | None = None,
    budget: float | None = None,
) -> _native.Environments:
    if problem is not None:
        if not isinstance(problem, Problem) or (stops, prizes, budget) != (None, None, None):
            raise TypeError("problem must be a tourlab.Problem, in place of stops and the rest")
        if bool(problem._native.budgets()) != orienteering:
            raise ValueError(
                "Orienteering-v0 needs a problem with a budget, and Tour-v0 one without"
            )
        return _native.Environments.of_problem(count, problem._native)
    if not orienteering and (prizes, budget) != (None, None):
        raise TypeError("a tour has no prizes and no budget")
    if prizes not in (None, *PRIZE_SETS):
        raise ValueError(f"prizes must be one of {', '.join(PRIZE_SETS)}, not {prizes!r}")
    name = PRIZE_SETS[prizes or "distance"] if orienteering else "tsp"
    stops = 20 if stops is None else whole(stops, "stops", 1)
    return _native.Environments.of_set(count, name, stops, budget)


def _spaces(
    batch: _native.Environments, is_random: bool
) -> tuple[spaces.Dict, spaces.Discrete[Any]]:
    """The spaces of one environment's observations and actions."""
    first = batch.reset(0)
    actions = first["action_mask"].shape[1]
    parts: dict[str, spaces.Space[Any]] = {
        "action_mask": spaces.MultiBinary(actions),
        "current": spaces.Discrete(actions),
    }
    for key in first.keys() - parts.keys():
        values = first[key][0]
        low = 0.0 if is_random else min(float(values.min()), 0.0)
        parts[key] = spaces.Box(low, max(float(values.max()), 1.0), values.shape, np.float32)
    return spaces.Dict(dict(sorted(parts.items()))), spaces.Discrete(actions)


def _actions(actions: object) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be whole numbers, not {array.dtype}")
    return array.astype(np.int64, copy=False).ravel()


class RoutingEnv(gymnasium.Env[Observation, Any]):
    """One environment. The last step's `info["route"]` holds the episode's route."""

    def __init__(
        self,
        strict: bool = False,
        render_mode: None = None,
        **keywords: Any,
    ) -> None:
        self._batch, self._is_strict = _environments(1, **keywords), strict
        is_random = keywords.get("problem") is None
        self.observation_space, self.action_space = _spaces(self._batch, is_random)
        self._observation: Observation = {}
        self._is_over = True

    def _first(self, observations: Observation) -> Observation:
        self._observation = {key: values[0] for key, values in observations.items()}
        return self._observation

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins an episode."""
        super().reset(seed=seed)
        self._is_over = False
        return self._first(self._batch.reset(int(self.np_random.integers(2**63)))), {}

    def step(self, action: object) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Goes to a stop."""
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the episode is over; reset the environment first")
        observations, rewards, ended, masked = self._batch.step(_actions(action), self._is_strict)
        self._is_over = bool(ended[0])
        info: dict[str, Any] = {"masked_action": bool(masked[0])}
        if self._is_over:
            info["route"] = np.array(self._batch.route(0))
        return self._first(observations), float(rewards[0]), self._is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib's MaskablePPO looks for."""
        return np.asarray(self._observation["action_mask"], np.bool_)


class RoutingVectorEnv(VectorEnv[Observation, Any, Any]):
    """Many environments in one call. One that has ended ignores its next action, and resets."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        strict: bool = False,
        render_mode: None = None,
        **keywords: Any,
    ) -> None:
        self.num_envs, self._is_strict = whole(num_envs, "num_envs", 1), strict
        self._batch = _environments(self.num_envs, **keywords)
        is_random = keywords.get("problem") is None
        self.single_observation_space, self.single_action_space = _spaces(self._batch, is_random)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins an episode in every environment."""
        if options:
            raise ValueError(f"reset takes no options, not {[*options]}")
        super().reset(seed=seed)
        return self._batch.reset(int(self.np_random.integers(2**63))), {}

    def step(self, actions: object) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        """Takes an action in each environment."""
        observations, rewards, ended, masked = self._batch.step(_actions(actions), self._is_strict)
        truncated = np.zeros(self.num_envs, np.bool_)
        info = {"masked_action": masked, "_masked_action": ~truncated}
        return observations, rewards, ended, truncated, info

    def route(self, at: int) -> NDArray[np.int64] | None:
        """The route of an environment whose episode has just ended."""
        route = self._batch.route(whole(at, "at"))
        return None if route is None else np.array(route)


for _name, _is_orienteering in [("Tour", False), ("Orienteering", True)]:
    gymnasium.register(
        f"tourlab/{_name}-v0",
        entry_point="tourlab.envs:RoutingEnv",
        vector_entry_point="tourlab.envs:RoutingVectorEnv",
        kwargs={"orienteering": _is_orienteering},
    )
