"""Simulate the intervals and tests against known truths, and print Markdown tables."""

import argparse
from collections.abc import Iterable

import numpy as np

from benchmarks.coverage.noise import SHARES, verdict_on_noise
from benchmarks.coverage.populations import populate
from benchmarks.coverage.simulation import fit_models, pair_of, simulate
from firstfit.families.table import BASELINE

METRICS = {
    "mixture": ("error", "balanced_error", "auc", "cross_entropy"),
    "rare class": ("balanced_error", "auc"),
    "Gaussian": ("mse", "mae", "r2"),
    "t(5)": ("mse", "mae", "r2"),
}
DESIGNS = ((50, "rows"), (250, "rows"), (2000, "rows"), (30, "groups"), (100, "groups"), (1000, "rows in time"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coverage", description=__doc__)
    parser.add_argument("--draws", type=int, default=1000, help="validation sets for each cell; 0 skips the table")
    parser.add_argument("--fits", type=int, default=10, help="training sets for each row")
    parser.add_argument("--runs", type=int, default=25_000, help="runs of about 8 rows in each population")
    parser.add_argument("--noise", type=int, default=200, help="tables of noise for each metric; 0 skips the table")
    parser.add_argument("--families", nargs="+", help="those to fit on noise; by default all")
    parser.add_argument("--metrics", nargs="+", choices=SHARES, default=list(SHARES))
    parser.add_argument("--lopsided", action="store_true", help="equal models differ by rare, large mistakes")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.draws:
        print("Percent of intervals that cover / percent of equal pairs called different\n")
        _print_table(["Data", "Metric", *(f"{count:,} {unit}" for count, unit in DESIGNS)], _coverage(options))
    if options.noise:
        _print_table(["Metric", "Tables of noise", "A real model is recommended", "A gain is claimed"], _gains(options))


def _coverage(options: argparse.Namespace) -> Iterable[list[str]]:
    for source, metrics in METRICS.items():
        random = np.random.default_rng(options.seed)
        population = populate(source, options.runs, random)
        fits = [list(fit_models(population, source == "rare class", random)) for _ in range(options.fits)]
        for metric in filter(options.metrics.__contains__, metrics):
            pairs = [pair_of(population, metric, fit, options.lopsided, options.seed) for fit in fits]
            cells = (simulate(population, metric, pairs, unit, n, options.draws, options.seed) for n, unit in DESIGNS)
            yield [source, metric, *(f"{100 * one.covered:.1f} / {100 * one.called_different:.1f}" for one in cells)]


def _gains(options: argparse.Namespace) -> Iterable[list[str]]:
    models = options.families and {family: {} for family in options.families}
    for metric in options.metrics:
        verdicts = [verdict_on_noise(metric, models, options.seed + table) for table in range(options.noise)]
        counts = np.sum([(one.recommended != BASELINE, one.gain_is_supported) for one in verdicts], axis=0)
        yield [metric, str(options.noise), *map(str, counts)]


def _print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()


if __name__ == "__main__":
    main()
