"""RuleClassifier against Weka's JRip and the commonest class, and its speed against wittgenstein.

    python -m tests.benchmarks.rule_list design|judged    needs Debian's weka and a JDK
    uv run --with wittgenstein python -m tests.benchmarks.rule_list speed

The bundled sets are dealt in turn, by name, to those that the design was fixed on and the others.
"""

import subprocess
import sys
import time
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.model_selection import RepeatedStratifiedKFold

import rsutils as rs
from rsutils.tables.intervals import Interval
from tests.benchmarks.timing import gaussian_table

NAMES = sorted(rs.list_datasets())
SETS = {"design": NAMES[::2], "judged": NAMES[1::2]}
SETS["design"].remove("auto_mpg")  # its decision is a measurement
MEASURES = ["accuracy", "rules", "conditions"]


def folds(names, repeats=2):
    splitter = RepeatedStratifiedKFold(n_splits=5, n_repeats=repeats, random_state=0)
    for name in names:
        table = rs.load_dataset(name)
        table = table.take(table.labels >= 0).sample(1000)
        for train, test in splitter.split(table.values, table.labels):
            yield name, table, train, test


def size(condition):
    """Count as JRip would: a range is two conditions, and so are two excluded categories."""
    first = condition.values[0]
    if isinstance(first, Interval):
        return np.isfinite([first.low, first.high]).sum()
    return len(condition.values)


def ours(table, train, test):
    X, y = table.X, table.labels
    model = rs.RuleClassifier(categorical=table.categorical).fit(X.iloc[train], y[train])
    conditions = sum(size(c) for rule in model.rules_["rule"] for c in rule.conditions)
    return 100 * model.score(X.iloc[test], y[test]), len(model.rules_) - 1, conditions


def commonest(table, train, test):
    return 100 * np.mean(table.labels[test] == np.bincount(table.labels[train]).argmax()), 0, 0


def arff(table, rows):
    values, lines = np.column_stack([table.values, table.labels]), ["@relation r"]
    for i, coded in enumerate([*table.is_categorical, True]):
        codes = ",".join(map(str, np.unique(np.nan_to_num(values[:, i]))))
        lines.append(f"@attribute a{i} " + (f"{{{codes}}}" if coded else "numeric"))
    cells = [",".join(map(str, row)).replace("nan", "?") for row in values[rows].tolist()]
    return "\n".join([*lines, "@data", *cells])


def jrip(cases):
    """Run every fold in one Java process, with JRip's defaults."""
    with TemporaryDirectory() as folder:
        paths = [f"{folder}/{i}" for i in range(len(cases))]
        for path, (_, table, train, test) in zip(paths, cases, strict=True):
            Path(f"{path}.train").write_text(arff(table, train), "utf-8")
            Path(f"{path}.test").write_text(arff(table, test), "utf-8")
        source = Path(__file__).with_name("JRipFolds.java")
        java = ["java", "-XX:+UseSerialGC", "-cp", "/usr/share/java/weka.jar", source]
        printed = subprocess.check_output([*java, *paths], text=True)
    return np.loadtxt(printed.splitlines())


def quality(names):
    cases = list(folds(names))
    found = {"ours": [ours(*case[1:]) for case in cases], "JRip": jrip(cases)}
    found["commonest"] = [commonest(*case[1:]) for case in cases]
    index = [case[0] for case in cases]
    each = pd.concat({m: pd.DataFrame(rows, index, MEASURES) for m, rows in found.items()}, axis=1)
    means = each.groupby(level=0).mean()
    print(pd.concat([means, means.mean().to_frame("mean").T]).round(1).to_string())
    lead = means["ours", "accuracy"] - means["JRip", "accuracy"]
    low, high = stats.ttest_1samp(lead, 0).confidence_interval()
    print(f"Lead over JRip: {lead.mean():.2f} ({low:.2f} to {high:.2f}), ahead on {sum(lead > 0)}")
    gains = (each["ours", "accuracy"] - each["commonest", "accuracy"]).groupby(level=0)
    # Nadeau and Bengio's standard error, which allows for the overlap of the training rows.
    error = gains.std() * np.sqrt(1 / gains.size() + 1 / 4)
    print("Below the commonest class:")
    print(pd.DataFrame({"by": gains.mean(), "standard error": error}).query("by < 0").round(1))


def seconds(job, *arguments):
    started = time.process_time()
    job(*arguments)
    return time.process_time() - started


def speed():
    import wittgenstein

    def ripper(table, train, test):
        X = table.X.astype(dict.fromkeys(table.categorical, str)).astype(
            dict.fromkeys(table.categorical, object)
        )
        model, rare = wittgenstein.RIPPER(random_state=0), np.bincount(table.labels).argmin()
        model.fit(X.iloc[train], table.labels[train], pos_class=rare)
        model.predict(X.iloc[test])

    cases = {name: case for name, *case in folds(NAMES, repeats=1)}
    # It needs minutes for a table of genes.
    cases = {n: c for n, c in cases.items() if len(c[0].classes) == 2 and c[0].X.shape[1] < 1000}
    ours(*cases["heart"])  # imports scikit-learn's parts
    times = pd.DataFrame(
        {job.__name__: {n: seconds(job, *c) for n, c in cases.items()} for job in (ours, ripper)}
    )
    ratio = times["ripper"] / times["ours"]
    print(times.assign(ratio=ratio).round(3).to_string())
    print(f"Geometric mean {stats.gmean(ratio):.1f}x, least {ratio.min():.1f}x")
    large, model = gaussian_table(100_000, 20), rs.RuleClassifier()
    print(f"100,000 x 20: {seconds(model.fit, large.X, large.y):.1f} s, {len(model.rules_)} rules")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    speed() if sys.argv[1] == "speed" else quality(SETS[sys.argv[1]])
