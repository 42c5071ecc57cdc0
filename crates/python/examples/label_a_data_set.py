"""Labels random tours for supervised learning: `label_a_data_set.py [COUNT] [FILE]`."""

import sys

import numpy as np

import tourlab

count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
path = sys.argv[2] if len(sys.argv) > 2 else "tsp50.npz"

points = np.random.default_rng(0).random((count, 50, 2))
batch = tourlab.solve_batch(points)
np.savez(path, locs=points, route=batch.route, length=batch.length, status=batch.status)
print(f"{batch}, mean length {batch.length.mean():.4f}, saved to {path}")
