"""Prints scipy-answers.json: fixed samples, and SciPy's statistics of them."""

import json
from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy import stats

Sample = NDArray[np.float64]
Statistic = Callable[..., Sample | np.floating]
RESAMPLES = 200_000
THRESHOLD = 6.0


def estimate(strata: list[Sample], statistic: Statistic) -> list[float]:
    """A statistic and its percentile interval. SciPy resamples each stratum on its own."""
    result = stats.bootstrap(
        strata,
        statistic,
        n_resamples=RESAMPLES,
        method="percentile",
        batch=5_000,
        rng=1,
    )
    return [float(statistic(*strata, axis=-1)), *map(float, result.confidence_interval)]


def pooled(statistic: Statistic) -> Statistic:
    """The statistic of several strata taken together."""
    return lambda *strata, axis: statistic(np.concatenate(strata, axis=axis), axis=axis)


def improvement(*strata: Sample, axis: int) -> Sample:
    """The chance that the first of a pair of strata is lower, averaged over the pairs."""
    shares = [
        stats.mannwhitneyu(theirs, ours, axis=axis, method="asymptotic").statistic
        / (ours.shape[axis] * theirs.shape[axis])
        for ours, theirs in zip(strata[::2], strata[1::2], strict=True)
    ]
    return np.asarray(np.mean(shares, axis=0))


def main() -> None:
    """Draws skewed strata of unequal sizes and levels, rounded so that they have ties."""
    random = np.random.default_rng(7)
    ours, theirs = (
        [np.round(level + random.gamma(2.0, scale, size), 1) for level, size in layout]
        for scale, layout in [
            (1.0, [(0, 21), (3, 30), (9, 16)]),
            (1.4, [(0, 25), (3, 18), (9, 22)]),
        ]
    )
    pairs = [stratum for pair in zip(ours, theirs, strict=True) for stratum in pair]
    answers = {
        "scipy": scipy.__version__,
        "ours": [stratum.tolist() for stratum in ours],
        "theirs": [stratum.tolist() for stratum in theirs],
        "threshold": THRESHOLD,
        "mean": estimate(ours, pooled(np.mean)),
        "median": estimate(ours, pooled(np.median)),
        "iqm": estimate(ours, pooled(lambda x, axis: stats.trim_mean(x, 0.25, axis=axis))),
        "decile": estimate(ours, pooled(lambda x, axis: np.quantile(x, 0.9, axis=axis))),
        "share": estimate(ours, pooled(lambda x, axis: np.mean(x <= THRESHOLD, axis=axis))),
        "improvement": estimate(pairs, improvement),
    }
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in answers.items())
    print("{\n  " + ",\n  ".join(lines) + "\n}")


if __name__ == "__main__":
    main()
