"""From YAML files and overrides to a resolved configuration: plain data, every default filled in."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar

import yaml

from firstfit.config.messages import validated
from firstfit.config.schema import Configuration, Dataset
from firstfit.data.generators import GENERATORS
from firstfit.errors import InputError
from firstfit.locations import WORKFLOW_ROOT

DEFAULT_FILE = WORKFLOW_ROOT / "config.yaml"


class TextLoader(yaml.SafeLoader):
    """Leaves scalars as typed, for the schema to convert: YAML 1.1 reads `1e-3` as text, `no` as false, `01` as 1."""

    yaml_implicit_resolvers: ClassVar = {  # type: ignore[misc]
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return node


def load_configuration(files: Sequence[Path], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Each file, then `overrides`, replaces whole top-level keys of the default configuration."""
    layers = [(_read(path), path.parent, str(path)) for path in files]
    layers.append((dict(overrides), Path(), "the configuration"))
    if not any("datasets" in layer for layer, _, _ in layers):
        layers.insert(0, (_read(DEFAULT_FILE), DEFAULT_FILE.parent, DEFAULT_FILE.name))
    content = {key: value for layer, _, _ in layers for key, value in layer.items()}
    base = next(folder for layer, folder, _ in reversed(layers) if "datasets" in layer)
    return resolve(content, base, " and ".join(name for layer, _, name in layers if layer))


def resolve_imported(content: Mapping[str, Any]) -> dict[str, Any]:
    """For an importing workflow. Paths stay as it spells them, so that its own rules can make the tables."""
    defaults = {} if "datasets" in content else _read(DEFAULT_FILE)
    return resolve(defaults | dict(content), None, "the module's configuration")


def resolve(content: Mapping[str, Any], base: Path | None, source: str) -> dict[str, Any]:
    """Validate. Tables' paths become absolute, from `base`; with None they stay as they are."""
    configuration = validated(Configuration, content, source)
    if len({name.casefold() for name in configuration.datasets}) < len(configuration.datasets):
        raise InputError(f"{source}: two datasets' names differ only in letter case. Rename one.")
    datasets = {name: _resolved(dataset, base) for name, dataset in configuration.datasets.items()}
    return {"seed": configuration.seed, "datasets": datasets}


def to_yaml(configuration: Mapping[str, Any]) -> str:
    return yaml.safe_dump(configuration, sort_keys=False, allow_unicode=True, default_flow_style=None)


def _resolved(dataset: Dataset, base: Path | None) -> dict[str, Any]:
    keys = dataset.model_dump()
    if keys["models"] is not None:
        keys["models"] = {name: section for name, section in keys["models"].items() if section is not None}
    if dataset.generator is not None:
        del keys["validation"]
        # The seed stays open, so that it follows the top-level one.
        book = asdict(GENERATORS[dataset.generator.name].book) | {"seed": None}
        keys["generator"] = {key: book[key] if value is None else value for key, value in keys["generator"].items()}
    for key in ("table", "validation"):
        if base is not None and isinstance(keys.get(key), str):
            keys[key] = str(base.resolve() / os.path.expanduser(keys[key]))  # noqa: PTH111 (keeps "~x.csv" as it is)
    return keys


def _read(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), TextLoader)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path of the configuration file.") from error
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: {error.problem}. Mend the YAML there; indent with spaces.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: this is not YAML text. Save it as UTF-8.") from error
    if not isinstance(content, dict):
        raise InputError(f"{path}: a configuration is a YAML mapping, with keys such as `datasets`.")
    return content
