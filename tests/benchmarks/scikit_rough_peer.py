"""Time scikit-rough's greedy reduct on the tables in some files. It needs its own environment."""

import json
import sys
import time
import timeit

import pandas as pd
from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic
from skrough.dataprep import prepare_factorized_data
from skrough.disorder_measures import entropy


def timed(frame):
    def run():
        X, _, y, _ = prepare_factorized_data(frame, target_attr="d")
        return get_approx_reduct_greedy_heuristic(X, y, entropy, epsilon=0.0, seed=0)[0]

    found = run()  # also warms up its compiler
    repeat = 2 if frame.size > 100_000 else 30
    seconds = min(timeit.repeat(run, timer=time.process_time, number=1, repeat=repeat))
    return [int(a) for a in found.attrs], seconds


if __name__ == "__main__":
    print(json.dumps([timed(pd.read_csv(path)) for path in sys.argv[1:]]))
