"""The command line: its flags, and short errors."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from firstfit.errors import InputError
from firstfit.job import COLLECTION_THRESHOLD, EXIT_INPUT_ERROR

EXIT_INTERRUPTED = 130

RUN_USAGE = """firstfit run TABLE --target COLUMN --out DIR [options]
       firstfit run --configfile FILE --out DIR [options]
       firstfit run --out DIR [options]"""
RUN_DESCRIPTION = """Tune every family on a CSV, TSV, Excel or Parquet table, and write a report and models.
With no table and no configuration file, regenerate the two textbook chapters.
Repeat a command to resume it, or to redo only what a change affects."""
RUN_EPILOG = """Other arguments go to Snakemake: --cores 2 (by default all), -n (show what would run),
--profile slurm (run on a cluster).

example:
  firstfit run penguins.csv --target Species --out study"""

# The dataset's keys that have a flag: the value's name and the help.
DATASET_FLAGS = {
    "target": ("COLUMN", "the column to predict"),
    "validation": ("SHARE|FILE", "the share of the rows to hold out, or a second file (default: 0.25)"),
    "task": ("TASK", "classification or regression (default: from the target's values)"),
    "group": ("COLUMN", "rows that share this column's value stay on one side of every split"),
    "time": ("COLUMN", "train on earlier rows, score on later ones"),
    "scaling": ("KIND", "standard (default), minmax or none"),
    "folds": ("N", "folds of cross-validation (default: 5)"),
    "metric": ("NAME", "the metric that chooses: error, balanced_error, auc, cross_entropy; mse, mae, r2"),
    "positive": ("LABEL", "the class of interest (default: the rarer of two)"),
}
DATASET_LIST_FLAGS = {
    "drop": ("COLUMN", "columns to leave out"),
    "keep": ("COLUMN", "columns to use although they look like identifiers"),
    "categorical": ("COLUMN", "columns of numeric codes that are categories"),
    "models": ("FAMILY", "the families to tune, such as knn svm_rbf (default: all that suit the task)"),
}
READ_HELP = (
    "settle an ambiguous file: encoding=cp1250, separator=';', decimal=',', header=3, header=false, "
    "sheet=NAME, missing=-999, dates=day_first"
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def build_parser() -> Parser:
    parser = Parser(prog="firstfit", description="Tuned, leak-free first models for a table, with a report.")
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    run = commands.add_parser(
        "run",
        help="tune the models and write the report",
        usage=RUN_USAGE,
        description=RUN_DESCRIPTION,
        epilog=RUN_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    run.add_argument("--out", type=Path, required=True, metavar="DIR", help="new, empty, or from an earlier run")
    run.add_argument("--configfile", type=Path, metavar="FILE", help="a YAML file with any number of datasets")
    run.add_argument("--seed", metavar="N", help="settles the splits and all sampling (default: 0)")
    table = run.add_argument_group("options for TABLE")
    for key, (metavar, text) in DATASET_FLAGS.items():
        table.add_argument(f"--{key}", metavar=metavar, help=text)
    for key, (metavar, text) in DATASET_LIST_FLAGS.items():
        table.add_argument(f"--{key}", metavar=metavar, help=text, nargs="+", action="extend")
    table.add_argument("--refit", action="store_const", const=True, help="fit the stored models again on all rows")
    table.add_argument("--read", metavar="KEY=VALUE", help=READ_HELP, nargs="+", action="extend")

    predict = commands.add_parser(
        "predict",
        help="apply a finished study to new rows",
        description="Write one CSV row for each row of NEW_TABLE, in order. Columns are matched by name.",
    )
    predict.add_argument("study", type=Path, metavar="DIR/DATASET", help="a dataset's folder from `firstfit run`")
    predict.add_argument("table", type=Path, metavar="NEW_TABLE", help="CSV, TSV, Excel or Parquet")
    predict.add_argument("--family", metavar="NAME", help="the family to use (default: the recommended one)")
    predict.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    predict.add_argument("--with-input", action="store_true", help="copy all the input's columns to the output")
    predict.add_argument(
        "--verbatim",
        action="store_true",
        help="put no apostrophe before text that a spreadsheet would evaluate",
    )
    predict.add_argument("--read", metavar="KEY=VALUE", help=READ_HELP, nargs="+", action="extend")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(COLLECTION_THRESHOLD)
    atexit.register(gc.freeze)  # Spares the last collections, which look at every module.
    try:
        return _dispatch(argv)
    except InputError as error:
        print(f"firstfit: error: {error}", file=sys.stderr)
        return EXIT_INPUT_ERROR
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"firstfit: error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("firstfit: interrupted. Repeat the command to resume.", file=sys.stderr)
        return EXIT_INTERRUPTED


def _dispatch(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    arguments, others = parser.parse_known_args(argv)
    if arguments.command == "run":
        from firstfit.cli.run import run

        keys = {key: getattr(arguments, key) for key in (*DATASET_FLAGS, *DATASET_LIST_FLAGS, "refit", "read")}
        given = {key: value for key, value in keys.items() if value is not None}
        return run(arguments.out, arguments.configfile, arguments.seed, given, others)
    if others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if arguments.command == "predict":
        # Rows are spread over the cores. Set before the libraries load, so that they start no threads of their own.
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
        from firstfit.cli.predict import predict

        predict(arguments)
    elif arguments.version:
        from importlib.metadata import version

        print(f"firstfit {version('firstfit')}")
    else:
        parser.print_help()
    return 0
