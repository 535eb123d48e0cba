"""From flags to the keys of a configuration."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from firstfit.config.load import load_configuration, resolve
from firstfit.config.schema import NOT_IN_A_NAME, RESERVED_NAMES
from firstfit.errors import InputError

COMMAND_LINE = "the command line"


def configuration_from(
    table: str | None, configfile: Path | None, seed: str | None, keys: Mapping[str, Any]
) -> dict[str, Any]:
    top = {} if seed is None else {"seed": seed}
    if table is None:
        if keys:
            remedy = "Set it in the configuration file instead." if configfile else "Put the TABLE first."
            raise InputError(f"--{next(iter(keys))} describes a TABLE, and none was given. {remedy}")
        return load_configuration([configfile] if configfile else [], top)
    if configfile:
        raise InputError(f"give either a table ({table}) or --configfile, not both.")
    if "target" not in keys:
        raise InputError(f"{table}: name the column to predict with --target COLUMN.")
    dataset = {**keys, "table": table, "read": read_keys(keys.get("read", ()))}
    if "models" in keys:
        dataset["models"] = {name: {} for names in keys["models"] for name in names.split(",")}
    return resolve({**top, "datasets": {dataset_name(table): dataset}}, Path(), COMMAND_LINE)


def dataset_name(table: str) -> str:
    """The file's stem, made fit to name a folder on any system and to pass through a cluster's shell."""
    stem = Path(re.sub(r"\.gz$", "", table, flags=re.IGNORECASE)).stem
    name = re.sub(NOT_IN_A_NAME, "_", stem) or "table"
    return f"{name}_data" if name.lower() in RESERVED_NAMES else name


def read_keys(pairs: Sequence[str]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--read takes KEY=VALUE, such as header=false, and not {pair!r}.")
        if key == "missing":
            keys.setdefault(key, []).append(value)
        else:
            keys[key] = value.split(",") if key == "header" and "," in value else value
    return keys
