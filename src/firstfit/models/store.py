"""The stored form of a dataset's models: model.json, and one NPZ file of arrays per family.

docs/files.md describes it. A change to what is stored needs a new `FORMAT` and a migration here.
"""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from firstfit.data.encoder import Encoder
from firstfit.errors import InputError
from firstfit.families.table import family_named
from firstfit.files import digest_of, read_json, to_json, write_json
from firstfit.fitting.parts import fit_arrays, read_fit
from firstfit.fitting.sweep import Fitted
from firstfit.models.model import Model
from firstfit.scoring.outputs import Link
from firstfit.table import Schema

FORMAT = 1
MANIFEST = "model.json"


def save_models(
    folder: Path,
    models: Mapping[str, Model],
    settings: Mapping[str, Mapping[str, float]],
    schema: Schema,
    recommended: str,
    read: Mapping[str, Any],
) -> None:
    """The models share their encoder. `read` holds the dataset's `read:` keys."""
    folder.mkdir(parents=True)
    families = {}
    for name, model in models.items():
        path = folder / f"{name}.npz"
        np.savez(path, allow_pickle=False, **fit_arrays(model.fitted.fit))
        # JSON has no infinity.
        setting = {key: value if math.isfinite(value) else str(value) for key, value in settings[name].items()}
        families[name] = {"setting": setting, "link": asdict(model.link), "sha256": digest_of(path)}
    first = models[recommended]
    content = {
        "recommended": recommended,
        "families": families,
        "labels": schema.labels[: first.fitted.classes],
        "schema": asdict(schema),
        "read": read,
        "encoder": asdict(first.encoder),
    }
    content = json.loads(to_json(content))
    write_json(folder / MANIFEST, {"format": FORMAT, "sha256": _checksum(content), **content})


@dataclass(frozen=True)
class StoredModels:
    folder: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, path: Path) -> Self:
        """`path` is a dataset's folder, its model/ folder, or a study with one dataset."""
        manifest_path = _find_manifest(path)
        try:
            manifest = read_json(manifest_path)
            version, checksum = int(manifest.pop("format")), manifest.pop("sha256", None)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise _damaged(manifest_path) from error
        if version > FORMAT:
            raise InputError(
                f"{manifest_path}: the model is in format {version}, newer than this firstfit reads ({FORMAT}). "
                "Upgrade firstfit."
            )
        if checksum != _checksum(manifest):
            raise _damaged(manifest_path)
        return cls(manifest_path.parent, manifest)

    @property
    def schema(self) -> Schema:
        return Schema.from_json(self.manifest["schema"])

    @property
    def labels(self) -> list[str]:
        return self.manifest["labels"]

    def model(self, family: str | None = None) -> Model:
        """By default the recommended one."""
        family = family or self.manifest["recommended"]
        families = self.manifest["families"]
        if family not in families:
            raise InputError(f"{self.folder} has no model of family {family!r}. Choose among {', '.join(families)}.")
        path = self.folder / f"{family}.npz"
        if not path.is_file() or digest_of(path) != families[family]["sha256"]:
            raise _damaged(path)
        fitted = Fitted(family_named(family), read_fit(path), len(self.labels), np.arange(len(self.labels)))
        return Model(Encoder.from_json(self.manifest["encoder"]), fitted, Link(**families[family]["link"]))


def _find_manifest(path: Path) -> Path:
    for candidate in (path / "model" / MANIFEST, path / MANIFEST):
        if candidate.is_file():
            return candidate
    found = sorted(path.glob(f"*/model/{MANIFEST}"))
    if len(found) == 1:
        return found[0]
    if found:
        names = ", ".join(str(manifest.parents[1]) for manifest in found)
        raise InputError(f"{path} holds several datasets. Name one of {names}.")
    raise InputError(f"{path} holds no model/{MANIFEST}. Name a dataset's folder from a finished `firstfit run`.")


def _checksum(content: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _damaged(path: Path) -> InputError:
    return InputError(
        f"{path} is damaged or missing. Copy it again, or delete the model/ folder and repeat `firstfit run`."
    )
