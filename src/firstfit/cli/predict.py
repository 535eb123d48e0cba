"""`firstfit predict`: where the predictions go."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from firstfit.errors import InputError
from firstfit.models.new_predictions import Layout, write_new_predictions
from firstfit.models.store import StoredModels
from firstfit.reading.request import ReadOptions


def predict(arguments: Namespace) -> None:
    stored = StoredModels.open(arguments.study)
    read = stored.manifest["read"] | _read_overrides(arguments.read)
    layout = Layout(arguments.with_input, arguments.verbatim)
    if arguments.output and arguments.output.resolve() == arguments.table.resolve():
        raise InputError(f"{arguments.output} is the input. Give -o another file.")
    with _destination(arguments.output) as output:
        unseen = write_new_predictions(stored, arguments.family, arguments.table, ReadOptions(**read), layout, output)
    _tell_of_unseen(unseen)


def _read_overrides(pairs: list[str] | None) -> dict[str, object]:
    if not pairs:
        return {}
    from firstfit.cli.flags import read_keys
    from firstfit.config.messages import validated
    from firstfit.config.schema import Read

    return validated(Read, read_keys(pairs), "--read").model_dump(exclude_unset=True)


@contextmanager
def _destination(path: Path | None) -> Iterator[BinaryIO]:
    """A file is replaced only once every row has been predicted."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    # A device or a pipe cannot be replaced, only written to.
    in_place = path.exists() and not path.is_file()
    partial = path if in_place else path.resolve().with_name(f".{path.name}.{os.getpid()}")
    try:
        file = partial.open("wb")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Give -o another file.") from error
    try:
        with file:
            yield file
        if not in_place:
            partial.replace(path.resolve())
    finally:
        if not in_place:
            partial.unlink(missing_ok=True)


def _tell_of_unseen(unseen: Counter[str]) -> None:
    for column, count in unseen.items():
        if count:
            print(
                f"firstfit: note: {count:,} of the rows hold a value of {column!r} that training did not have. "
                "It counts as none of the known ones.",
                file=sys.stderr,
            )
