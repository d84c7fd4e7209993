"""Time scikit-rough's greedy reduct on the arrays in a file. It needs its own environment."""

import json
import sys
import timeit

import numpy as np
from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic
from skrough.disorder_measures import entropy

if __name__ == "__main__":
    data = np.load(sys.argv[1])
    X, y = data["X"], data["y"]

    def run():
        return get_approx_reduct_greedy_heuristic(X, y, entropy, epsilon=0.0, seed=0)[0]

    found = run()  # also warms up its compiler
    seconds = min(timeit.repeat(run, number=1, repeat=3 if len(X) > 10_000 else 30))
    print(json.dumps([[int(a) for a in found.attrs], seconds]))
