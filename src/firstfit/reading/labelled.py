"""A table with a target. The training file alone decides every type, level and fate."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from firstfit.errors import InputError
from firstfit.formats import quote
from firstfit.reading import findings
from firstfit.reading.arrow import among
from firstfit.reading.conventions import Conventions
from firstfit.reading.features import locate_columns, read_features, stack_features, used_columns
from firstfit.reading.files import read_whole
from firstfit.reading.gaps import CATEGORY_GAPS
from firstfit.reading.header import Sought
from firstfit.reading.identifiers import COUNTS_ROWS
from firstfit.reading.kinds import Described, describe_column
from firstfit.reading.new_rows import sought_after
from firstfit.reading.numbers import parse_numbers
from firstfit.reading.request import Request
from firstfit.reading.roles import Roles, assign_roles
from firstfit.reading.rows import Cells, Rows
from firstfit.reading.size import check_shape
from firstfit.reading.splitting_columns import rank_groups, read_times
from firstfit.reading.target import Target, describe_target, extend_target
from firstfit.table import Column, Features, Kind, Schema, Table


def read_table(request: Request) -> Table:
    """Read the request's files and give each column its type and fate."""
    sought = Sought([request.target], "the target", request.target)
    rows = read_whole(Path(request.table), request.read, sought)
    roles = assign_roles(request, rows)
    conventions = Conventions(request.read, is_training_file=True)
    conventions.read(rows)
    task = "classification" if request.task == "auto" and roles.target in roles.categorical else request.task
    target = describe_target(rows.cells(roles.target), task, conventions, roles.target in roles.keep)
    described = _describe_features(rows, roles, conventions)
    table = _training_table(rows, roles, target, described, conventions)
    if request.validation is not None:
        table, target = _with_validation(table, target, request, rows, roles)
    marks = {part.column.name: part.gap_marks for part in described.values()}
    return replace(
        table,
        findings=(*table.findings, *findings.missing_target(target.column.name, target.values)),
        notes=(*table.notes, *findings.gap_note({target.column.name: target.gap_marks} | marks)),
    )


def _describe_features(rows: Rows, roles: Roles, conventions: Conventions) -> dict[int, Described]:
    def describe(position: int, keep: bool) -> Described:
        cells = rows.cells(position)
        if position in roles.drop:
            return Described(_dropped(cells, conventions))
        categorical, unnamed = position in roles.categorical, cells.name in rows.unnamed
        return describe_column(cells, conventions, keep=keep, categorical=categorical, unnamed=unnamed)

    described = {
        position: describe(position, position in roles.keep)
        for position in range(len(rows.names))
        if position not in (roles.target, roles.group, roles.time) and not _is_blank(rows, position)
    }
    if not any(part.values for part in described.values()):
        # Evenly spaced values with nothing beside them are the design of an experiment.
        spaced = [position for position, part in described.items() if part.column.reason == COUNTS_ROWS]
        described |= {position: describe(position, keep=True) for position in spaced}
    if not any(part.values for part in described.values()):
        columns = [part.column for part in described.values()]
        reasons = "".join(f" {quote(column.name)} was left out: {column.reason}." for column in columns[:5])
        raise InputError(
            f"{rows.source} has no column to predict {quote(rows.names[roles.target])} from.{reasons} "
            "Add columns, or list under `keep` one that only looks like an identifier."
        )
    return described


def _is_blank(rows: Rows, position: int) -> bool:
    """An empty margin, or what a separator at the end of each line leaves."""
    return rows.names[position] in rows.unnamed and bool(among(rows.cells(position).distinct.values, [""]).all())


def _dropped(cells: Cells, conventions: Conventions) -> Column:
    parsed = parse_numbers(cells, conventions.missing)
    kind: Kind = "text" if parsed.words.any() else "number"
    gaps = np.isnan(parsed.values)
    if kind == "text":
        gaps = among(cells.distinct.values, CATEGORY_GAPS.union(conventions.missing))[cells.distinct.index]
    return Column(cells.name, kind, "dropped", "it is listed under `drop`", int(gaps.sum()))


def _training_table(
    rows: Rows, roles: Roles, target: Target, described: dict[int, Described], conventions: Conventions
) -> Table:
    columns = {position: replace(part.column, missing=conventions.missing) for position, part in described.items()}
    columns[roles.target] = target.column
    groups = times = None
    found = [finding for part in described.values() for finding in part.findings]
    if roles.group is not None:
        columns[roles.group], groups, group_findings = rank_groups([rows.cells(roles.group)], conventions.missing)
        found += group_findings
    if roles.time is not None:
        columns[roles.time], times = read_times(rows.cells(roles.time), conventions, ~np.isnan(target.values))
    schema = Schema(tuple(columns[key] for key in sorted(columns)), target.column.name, target.task, target.labels)
    numbers = [values for part in described.values() if part.column.numbers for values in part.values]
    codes = [values for part in described.values() if part.column.levels for values in part.values]
    column_notes = [note for part in described.values() for note in part.notes] + conventions.notes
    return Table(
        schema,
        stack_features(numbers, codes, len(rows)),
        np.array(target.values),
        len(rows),
        groups,
        times,
        (*findings.left_out(schema.columns), *found),
        (*target.notes, *rows.notes, *findings.shortened(column_notes)),
    )


def _with_validation(table: Table, target: Target, request: Request, first: Rows, roles: Roles) -> tuple[Table, Target]:
    schema = table.schema
    special = [first.names[position] for position in (roles.target, roles.group, roles.time) if position is not None]
    needed = [column.name for column in used_columns(schema.columns)] + special
    rows = read_whole(Path(request.validation or ""), request.read, sought_after(schema, needed))
    check_shape(f"{first.source} with {rows.source}", len(first) + len(rows), len(first.names))
    positions = locate_columns(schema.columns, needed, rows)
    conventions = Conventions(request.read, is_training_file=False)
    conventions.read(rows)
    extended = extend_target(target, rows.cells(positions[schema.target]), conventions)
    features = read_features(rows, schema.columns, positions, conventions)
    found = [finding for finding in table.findings if finding.check != "missing_group"]
    found += findings.unseen_categories(schema.categories, features, rows, positions)
    found += findings.unseen_labels(schema.target, extended.labels[len(schema.labels) :])
    groups, times = table.groups, table.times
    if roles.group is not None:
        both = [first.cells(roles.group), rows.cells(positions[first.names[roles.group]])]
        _, groups, group_findings = rank_groups(both, conventions.missing)
        found += group_findings
    if times is not None:
        column = next(column for column in schema.columns if column.fate == "time")
        labelled = ~np.isnan(extended.values[len(first) :])
        times = np.concatenate(
            [times, read_times(rows.cells(positions[column.name]), conventions, labelled, column)[1]]
        )
    joined = Features(
        np.concatenate([table.features.numbers, features.numbers]),
        np.concatenate([table.features.codes, features.codes]),
    )
    schema = replace(schema, labels=extended.labels)
    notes = (*table.notes, *rows.notes)
    return Table(schema, joined, extended.values, len(first), groups, times, tuple(found), notes), extended
