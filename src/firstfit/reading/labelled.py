"""A table with a target."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from firstfit.errors import InputError
from firstfit.reading.frames import describe_frame, frame_features
from firstfit.reading.request import Request
from firstfit.table import Schema, Table


def read_table(request: Request) -> Table:
    """Read the request's files and give each column its type and fate."""
    paths = [request.table] + ([request.validation] if request.validation else [])
    parts = [pd.read_csv(path, float_precision="round_trip") for path in paths]
    both = pd.concat(parts, ignore_index=True)
    if request.target not in both:
        raise InputError(f"{request.table} has no column {request.target!r}.")
    fates: dict[Any, Any] = dict.fromkeys(request.drop, "dropped")
    fates |= {request.group: "group", request.time: "time", request.target: "target"}
    columns = tuple(
        replace(column, fate=fates[column.name], numbers=(), levels=()) if column.name in fates else column
        for column in describe_frame(parts[0])
    )
    y = both[request.target]
    few = not pd.api.types.is_numeric_dtype(y) or (y.nunique() <= 15 and (y % 1 == 0).all())
    if request.task == "classification" or (request.task == "auto" and few):
        target, labels = pd.factorize(y, sort=True)
        schema = Schema(columns, request.target, "classification", tuple(map(str, labels)))
    else:
        target, schema = y, Schema(columns, request.target, "regression", ())
    groups = pd.factorize(both[request.group], sort=True)[0] if request.group else None
    times = both[request.time].rank(method="dense").to_numpy() if request.time else None
    features = frame_features(both, columns)
    return Table(schema, features, np.asarray(target, float), len(parts[0]), groups, times, (), ())
