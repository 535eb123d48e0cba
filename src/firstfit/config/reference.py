"""The JSON schema and the reference page, made from the configuration's definition: `make reference`."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from firstfit.config.families import allowed_values
from firstfit.config.schema import Configuration, Dataset, Generator, Read
from firstfit.families.table import FAMILY_NAMES, family_named
from firstfit.files import to_json
from firstfit.locations import WORKFLOW_ROOT

INTRODUCTION = """# Configuration

<!-- Made by `make reference` from src/firstfit/config/. -->

Pass a YAML file with `--configfile`. Each top-level key in it replaces the one in `config.yaml`.

```yaml
seed: 0
datasets:
  spam:
    table: spam.csv
    target: spam
    models:
      least_squares: {}
      knn: {k: [1, 5, 15], ties: nearest}
      svm_rbf: {C: [1, 10], gamma: auto}
```

The file is checked before any job starts, and an unknown key is an error that suggests the nearest known one.
Values are read as the key needs them: `1e-3` is a number in a grid, and `no` or `01` is text in `target`.
For completion in an editor, point it at `workflow/schemas/config.schema.json`.
"""


def json_schema() -> str:
    schema = Configuration.model_json_schema()
    # A file may leave the default datasets in place, and a generator may be just its name.
    del schema["required"]
    generator = schema["$defs"]["Generator"]
    schema["$defs"]["Generator"] = {"anyOf": [generator, generator["properties"]["name"]]}
    return to_json(schema)


def reference_page() -> str:
    sections: dict[str, type[BaseModel]] = {
        "Top level": Configuration,
        "A dataset": Dataset,
        "`generator`": Generator,
        "`read`": Read,
    }
    lines = [line for title, section in sections.items() for line in _section(title, section)]
    return "\n".join([INTRODUCTION, *lines, *_families()]) + "\n"


def _section(title: str, section: type[BaseModel]) -> Iterator[str]:
    yield f"## {title}\n"
    if section.__doc__:
        yield f"{section.__doc__}\n"
    yield "| Key | Default | Meaning |\n|---|---|---|"
    for key, field in section.model_fields.items():
        plain = isinstance(field.default, str | int | float)
        choices = ", ".join(f"`{choice}`" for choice in _choices(field.annotation))
        meaning = f"{field.description} One of {choices}." if choices else field.description
        yield f"| `{key}` | {f'`{str(field.default).lower()}`' if plain else ''} | {meaning} |"
    yield ""


def _choices(annotation: Any) -> tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(choice for member in get_args(annotation) for choice in _choices(member))


def _families() -> Iterator[str]:
    yield "## `models`\n\nA key left out keeps its default. Every combination of a family's values is fitted.\n"
    yield "| Family | Tasks | Key | Default | Meaning |\n|---|---|---|---|---|"
    for family in map(family_named, FAMILY_NAMES):
        keys = []
        for parameter in family.parameters:
            default = parameter.default
            shown = default if isinstance(default, str) else f"[{', '.join(f'{value:g}' for value in default)}]"
            meaning = f"{parameter.description} Give {allowed_values(parameter)}."
            keys.append(f"`{parameter.name}` | `{shown}` | {meaning}")
        for option in family.options:
            choices = ", ".join(f"`{choice}`" for choice in option.choices)
            keys.append(f"`{option.name}` | `{option.choices[0]}` | {option.description} One of {choices}.")
        first, *others = keys or [" | | "]
        yield f"| `{family.name}` | {', '.join(family.tasks)} | {first} |"
        yield from (f"| | | {key} |" for key in others)


MADE_FILES = {"workflow/schemas/config.schema.json": json_schema, "docs/configuration.md": reference_page}

if __name__ == "__main__":
    for name, make in MADE_FILES.items():
        (WORKFLOW_ROOT / name).write_text(make(), encoding="utf-8")
