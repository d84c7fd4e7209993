"""`read_table` against `pandas.read_csv`, from the file to the answer, in processor seconds."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import rsutils as rs

ROUNDS = 3
CASES = {  # rows, columns, decimals, and how the file is written
    "tall": (100_000, 20, 4, {}),
    "tall, every digit": (100_000, 20, 17, {}),
    "tall, decimal commas": (100_000, 20, 4, {"sep": ";", "decimal": ","}),
    "wide": (100, 60_000, 4, {}),
}


def write(path, rows, columns, decimals, sep=",", decimal="."):
    rng = np.random.default_rng(0)
    lines = [",".join([*(f"a{i}" for i in range(columns)), "d"])]
    for row in rng.normal(size=(rows, columns)).round(decimals).tolist():
        lines.append(",".join([*map(repr, row), "yes" if row[0] > 0 else "no"]))
    path.write_text("\n".join(lines).replace(",", sep).replace(".", decimal), encoding="utf-8")


def best(job, *arguments, **options):
    times = []
    for _ in range(ROUNDS):
        started = time.process_time()
        answer = job(*arguments, **options)
        times.append(time.process_time() - started)
    return answer, min(times)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name, (*shape, style) in CASES.items():
            write(path := Path(folder, "table.csv"), *shape, **style)
            frame, theirs = best(pd.read_csv, path, low_memory=False, **style)
            table, ours = best(rs.read_table, path, "d")
            assert np.array_equal(table.values, frame.iloc[:, :-1].to_numpy())
            print(f"{name:22} {ours:5.2f} s, pandas {theirs:5.2f} s: {ours / theirs:.1f} times")
