"""What a computation leaves for the figures and the page, and the files that carry it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from firstfit.arrays import Array
from firstfit.files import read_json, write_csv, write_json
from firstfit.textbook.contents import COMPUTATIONS, Computation, stem_of

Row = dict[str, Any]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Topic:
    """One result of a chapter."""

    table: list[Row]
    numbers: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, Array] = field(default_factory=dict)
    """What only the figures need."""

    def column(self, name: str) -> Array:
        return np.array([row[name] for row in self.table])


Topics = Mapping[str, Topic]


def save_topics(computation: Computation, topics: Topics, path_for: Callable[[str], Path]) -> None:
    arrays: dict[str, Any] = {}
    for name in computation.topics:
        topic, stem = topics[name], stem_of(name)
        write_csv(path_for(f"{stem}.csv"), list(topic.table[0]), (row.values() for row in topic.table))
        write_json(path_for(f"{stem}.json"), topic.numbers | {"table": topic.table})
        arrays |= {f"{name}/{key}": array for key, array in topic.arrays.items()}
    np.savez_compressed(path_for(computation.arrays_file), allow_pickle=False, **arrays)


def load_numbers(folder: Path, computations: Iterable[Computation] = COMPUTATIONS) -> dict[str, Any]:
    """Each topic's numbers, with its rows under `table`."""
    return {name: read_json(folder / f"{stem_of(name)}.json") for one in computations for name in one.topics}


def load_topics(folder: Path, *computations: Computation) -> dict[str, Topic]:
    stored = load_numbers(folder, computations)
    topics = {name: Topic(numbers.pop("table"), numbers) for name, numbers in stored.items()}
    for computation in computations:
        with np.load(folder / computation.arrays_file) as arrays:
            for path in arrays.files:
                name, key = path.split("/")
                topics[name].arrays[key] = arrays[path]
    return topics


def spread_over(items: Sequence[Item], most: int) -> list[Item]:
    """The first, the last and evenly placed items between them: as many of a grid as a figure can show."""
    return [items[place] for place in np.unique(np.linspace(0, len(items) - 1, most).round().astype(int))]
