"""`mlbook run` against skrub for error, and against a GridSearchCV script for time.

Run this file with no arguments; with three, it is the rival script.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

REPEATS = 3
NEW_ROWS = 100
KS = (1, 2, 3, 4, 5, 7, 9, 11, 15, 21, 31, 41, 51)


def rival(table, new, out):
    """The same split, folds, models and options; then the test and the importances."""
    import pandas as pd
    from sklearn.compose import make_column_selector, make_column_transformer
    from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
    from sklearn.impute import SimpleImputer
    from sklearn.inspection import permutation_importance
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GridSearchCV, train_test_split
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import Pipeline, make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler
    from sklearn.tree import DecisionTreeClassifier

    def read(path):
        if path.endswith(".csv"):
            return pd.read_csv(path)
        return pd.read_excel(path, engine="calamine")

    frame, fresh = read(table), read(new)
    X, y = frame.drop(columns="label"), frame["label"]
    X_work, X_test, y_work, y_test = train_test_split(
        X, y, test_size=0.2, stratify=y, random_state=0
    )
    prepare = make_column_transformer(
        (
            make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
            make_column_selector(dtype_include="number"),
        ),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    boosting = HistGradientBoostingClassifier(early_stopping=False)
    search = GridSearchCV(
        Pipeline([("prepare", prepare), ("model", tree)]),
        [
            {"model": [tree], "model__max_depth": range(1, 11)},
            {"model": [KNeighborsClassifier()], "model__n_neighbors": KS},
            {"model": [LogisticRegression()], "model__alpha": [100, 10, 1, 0.01]},
            {"model": [RandomForestClassifier(50, random_state=0)]},
            {"model": [boosting], "model__max_iter": [50, 100]},
        ],
        cv=3,
    ).fit(X_work, y_work)
    print(1 - search.score(X_test, y_test))
    print(permutation_importance(search, X_test[:2000], y_test[:2000], n_repeats=1))
    fresh["Prediction"] = search.best_estimator_.fit(X, y).predict(fresh[X.columns])
    if out.endswith(".csv"):
        fresh.to_csv(out, index=False)
    else:
        fresh.to_excel(out, index=False)


def mixed(rows, seed):
    """Ten columns: eight of numbers, one with gaps; one of words; and the label."""
    import numpy as np
    import pandas as pd

    rng = np.random.default_rng(seed)
    X = rng.normal(50, 15, (rows, 8)).round(2)
    groups = rng.choice(["north", "south", "east", "west"], rows)
    score = X[:, 0] - X[:, 1] + X[:, 2] / 2 + 10 * (groups == "east")
    labels = np.where(score + rng.normal(0, 5, rows) > 27, "yes", "no")
    X[::50, 7] = np.nan
    return pd.DataFrame(X, columns=[*"abcdefgh"]).assign(group=groups, label=labels)


def write_table(path, rows, seed):
    if path.suffix == ".csv":
        mixed(rows, seed).to_csv(path, index=False)
    else:
        mixed(rows, seed).to_excel(path, index=False, engine="xlsxwriter")


def measure(arguments):
    """Seconds by the clock and of CPU, and peak megabytes. Needs Linux or macOS."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen([sys.executable, *arguments], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    cpu = usage.ru_utime + usage.ru_stime
    return time.perf_counter() - start, cpu, usage.ru_maxrss / unit


def commands(folder, rows, suffix):
    """The arguments of our command and of the rival, on fresh tables of this size."""
    names = "old", "new", "ours", "theirs"
    table, new, ours, theirs = (Path(folder, name + suffix) for name in names)
    write_table(table, rows, seed=0)
    write_table(new, NEW_ROWS, seed=1)
    options = ["--label", "label", "--new", new, "--out", ours]
    return ["-m", "mlbook", "run", table, *options], [__file__, table, new, theirs]


def tables():
    """Generated tables and scikit-learn's own, each with a column `label`."""
    import numpy as np
    import pandas as pd
    from sklearn import datasets

    def framed(X, y):
        return pd.DataFrame(X).add_prefix("x").assign(label=y)

    for name in "breast_cancer", "wine", "digits", "diabetes":
        yield name, framed(*getattr(datasets, f"load_{name}")(return_X_y=True))
    yield "mixed", mixed(3000, seed=0)
    yield "moons", framed(*datasets.make_moons(1500, noise=0.3, random_state=0))
    yield "friedman", framed(*datasets.make_friedman1(3000, noise=1, random_state=0))
    X, y = datasets.make_classification(
        5000, 20, n_informative=6, weights=[0.9], random_state=0
    )
    yield "rare class", framed(X, y)
    rng = np.random.default_rng(0)
    towns = np.array([f"{a}{b}ton" for a in "BCDFGHKL" for b in "aeiou"])
    town, X = rng.integers(40, size=3000), rng.normal(size=(3000, 3))
    y = rng.normal(size=40)[town] + X[:, 0] * X[:, 1] + rng.normal(0, 0.5, 3000)
    yield "towns", framed(X, y).assign(town=towns[town])


def errors(frame, label, **options):
    """Our error and skrub's on the same 30% of rows, and whether they differ."""
    import numpy as np
    from sklearn.model_selection import train_test_split
    from skrub import tabular_pipeline

    from mlbook.project import run

    old, new = train_test_split(frame, test_size=0.3, random_state=0)
    queries, y = new.drop(columns=label), new[label].to_numpy()
    result = run(old, label, new=queries, **options)
    peer = tabular_pipeline("classifier" if result.classes else "regressor")
    theirs = peer.fit(old.drop(columns=label), old[label]).predict(queries)
    ours, theirs = (
        1.0 * (answers != y) if result.classes else (answers - y) ** 2
        for answers in (np.array(result.predictions), theirs)
    )
    # Two standard errors, but at least 1%: the same model may differ in its rounding.
    margin = max(2 * np.std(ours - theirs) / np.sqrt(len(y)), theirs.mean() / 100)
    gap = np.mean(ours - theirs)
    verdict = "level" if abs(gap) <= margin else "better" if gap < 0 else "WORSE"
    shown = (
        f"{each.mean():.1%}" if result.classes else f"{each.mean() ** 0.5:.4g}"
        for each in (ours, theirs)
    )
    return result.model, *shown, verdict


def compare_errors():
    print("\n| Error rate or RMSE | Chosen | mlbook | skrub | Beyond noise |")
    print("|---|---|---|---|---|")
    for name, frame in tables():
        print(f"| {name} | {' | '.join(errors(frame, 'label'))} |", flush=True)


def compare_times():
    print(f"\nmlbook run against pandas and GridSearchCV, best of {REPEATS}")
    with TemporaryDirectory() as folder:
        for suffix in ".xlsx", ".csv":
            for rows in 1_000, 10_000:
                pair = commands(folder, rows, suffix)
                runs = [[measure(each) for each in pair] for _ in range(REPEATS)]
                (clock, cpu), (rival_clock, rival_cpu) = (
                    [min(run[side][i] for run in runs) for i in (0, 1)]
                    for side in (0, 1)
                )
                print(
                    f"{rows:>7,} x 10 {suffix:5} {clock:5.2f} s against "
                    f"{rival_clock:5.2f} s: {rival_clock / clock:.1f} times as fast "
                    f"(by CPU time, {rival_cpu / cpu:.1f})"
                )
            clock, cpu, peak = measure(commands(folder, 100_000, suffix)[0])
            print(
                f"100,000 x 10 {suffix:5} {clock:5.2f} s "
                f"(CPU {cpu:.2f} s), peak {peak:.0f} MB"
            )


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # pip compiled the rival's code
    compare_times()  # first: a child's peak memory is at least its parent's size
    compare_errors()


if __name__ == "__main__":
    rival(*sys.argv[1:]) if sys.argv[1:] else main()
