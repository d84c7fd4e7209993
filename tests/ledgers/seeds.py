"""Fail if a claim is supported under one seed or protocol and not supported under another."""

import argparse
import hashlib
import subprocess
import sys

import pandas as pd

from rsutils._paths import ROOT
from tests.ledgers import cells, papers, read_claims

RUNS = ROOT / ".pytest_cache" / "seeds"


def runs_folder(paper):
    """Where a notebook's runs are kept. A change to its code leads to a new folder."""
    code = repr([cell.source for cell in cells(paper, "code")])
    return RUNS / paper / hashlib.sha256(code.encode()).hexdigest()[:12]


def run(paper, protocol, seed):
    out = runs_folder(paper) / f"{protocol} {seed}"
    if not any(out.rglob("claims.csv")):
        command = "import sys; from rsutils.cli import main; sys.exit(main())"
        options = [paper, "--protocol", protocol, "--seed", str(seed), "--out", str(out)]
        subprocess.run([sys.executable, "-c", command, "reproduce", *options], check=True)


def ledgers(paper):
    """Every run that we have. The committed exhibits are those of seed 0."""
    figures, kept = ROOT / "figures" / paper, runs_folder(paper)
    folders = {"quick 0": figures, "paper 0": figures / "paper"}
    folders |= {p.relative_to(kept).parts[0]: p.parent for p in sorted(kept.rglob("claims.csv"))}
    return {name: read_claims(f) for name, f in folders.items() if (f / "claims.csv").exists()}


def compare(runs):
    """Return the verdicts that vary between the runs, and the faults among them."""
    rows = pd.concat(runs, names=["run", None]).reset_index("run")
    verdicts = rows.pivot(index=["where", "claim"], columns="run", values="verdict")
    surprises = rows.loc[rows["surprise"] == "True", ["run", "where", "claim"]]
    faults = ["Surprise in {}: {}, {}".format(*row) for row in surprises.to_numpy()]
    for (where, claim), found in verdicts.iterrows():
        if {"supported", "not supported"} <= set(found):
            faults.append(f"Reversed: {where}, {claim}")
        if found.isna().groupby(lambda name: name.split()[0]).nunique().max() > 1:
            faults.append(f"Recorded under only some seeds: {where}, {claim}")
    return verdicts[verdicts.nunique(axis=1) > 1], faults


def main():
    parser = argparse.ArgumentParser("python -m tests.ledgers.seeds", description=__doc__)
    parser.add_argument("names", nargs="*", help="such as 03 (default: every paper)")
    parser.add_argument("--protocol", choices=["quick", "paper"], default="quick")
    parser.add_argument("--seeds", type=int, default=5, help="how many, counting from 0")
    options, failed = parser.parse_args(), False
    for paper in papers(options.names):
        for seed in range(options.seeds):
            if f"{options.protocol} {seed}" not in ledgers(paper):
                run(paper, options.protocol, seed)
        runs = ledgers(paper)
        varying, faults = compare(runs)
        print(f"{paper}: {len(varying)} verdicts vary between the runs {', '.join(runs)}")
        print(*([varying.to_string()] if len(varying) else []), *faults, sep="\n")
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
