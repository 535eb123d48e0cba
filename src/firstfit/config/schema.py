"""The one definition of the configuration. Validation, the JSON schema and the reference page come from it."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from firstfit.config.families import Models
from firstfit.config.section import Section, as_list
from firstfit.data.generators import GENERATORS
from firstfit.data.sources import BUILTIN_TABLES
from firstfit.fitting.objective import CLASS_METRICS, REGRESSION_METRICS
from firstfit.limits import MAX_FOLDS, MAX_ROWS, MIN_TRAINING_ROWS

NOT_IN_A_NAME = r"[^\w .+()-]|^[ .-]|[ .]$"
RESERVED_NAMES = ("textbook", "logs", "recipes", "report.html", "config.yaml", "versions.json", "readme.md")
MAX_SEED = 2**31

Names = Annotated[list[str], BeforeValidator(as_list)]


def _share_or_file(value: Any) -> Any:
    text = str(value).strip()
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)? ?%?", text, re.IGNORECASE):
        return text
    share = float(text.rstrip(" %").replace(",", ".")) / (100 if text.endswith("%") else 1)
    if not 0 < share < 1:
        raise ValueError("give a share between 0 and 1, such as 0.25, or a second file")
    return share


def _header(value: Any) -> Any:
    if isinstance(value, list | None):
        return value
    text = str(value).lower()
    if text in ("false", "no", "none"):
        return False
    if text in ("true", "yes"):
        return 1
    if not text.isdigit() or not int(text):
        raise ValueError("give the line of the names (from 1), `false` if there are none, or a list of names")
    return int(text)


def _folder_name(name: str) -> str:
    if not name or re.search(NOT_IN_A_NAME, name) or name.lower() in RESERVED_NAMES:
        raise ValueError(
            "a dataset's name becomes a folder's, so use letters, digits, spaces and _ . + - ( ), start with a "
            f"letter or a digit, and avoid {', '.join(RESERVED_NAMES)}"
        )
    return name


class Generator(Section):
    """A name alone, such as `generator: mixture`, gives the book's own points."""

    name: Literal[*GENERATORS] = Field(description="Which data to draw.")  # type: ignore[valid-type]
    seed: int | None = Field(None, ge=0, lt=MAX_SEED, description="By default the book's, plus the top-level `seed`.")
    train: int | None = Field(None, ge=MIN_TRAINING_ROWS, le=MAX_ROWS, description="Training rows.")
    validation: int | None = Field(None, ge=2, le=MAX_ROWS, description="Validation rows.")
    spread: float | None = Field(
        None,
        gt=0,
        allow_inf_nan=False,
        description="The standard deviation around each centre, or of the noise.",
    )

    @model_validator(mode="before")
    @classmethod
    def _name_alone(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Read(Section):
    """Only for files that are ambiguous. Each key settles what is otherwise found from the file."""

    encoding: str | None = Field(None, description="Such as `cp1250`.")
    separator: str | None = Field(None, description="The character between cells.")
    decimal: Literal[".", ","] | None = Field(None, description="The decimal mark.")
    header: Annotated[bool | int | list[str] | None, BeforeValidator(_header)] = Field(
        None, description="The line of the names (from 1), `false` if there are none, or the names as a list."
    )
    sheet: str | int | None = Field(None, description="A workbook's sheet, by name or position.")
    missing: Names = Field([], description="Further marks for a gap, such as `-999`.")
    dates: Literal["day_first", "month_first"] | None = Field(None, description="How to read 01/02/2024.")


class Dataset(Section):
    """Each dataset has exactly one of `table`, `generator` and `builtin`."""

    table: str | None = Field(None, description="A CSV, TSV, Excel or Parquet file, relative to this file.")
    generator: Generator | None = Field(None, description="The textbook's data.")
    builtin: Literal[*BUILTIN_TABLES] | None = Field(  # type: ignore[valid-type]
        None, description="A table that comes with scikit-learn."
    )
    target: str | None = Field(None, description="The column to predict. A `table` needs it.")
    validation: Annotated[float | str, BeforeValidator(_share_or_file)] = Field(
        0.25, description="The share of the rows to hold out, or a second file."
    )
    task: Literal["auto", "classification", "regression"] = Field(
        "auto", description="`auto` takes text, or at most 15 whole numbers that mostly repeat, for classes."
    )
    drop: Names = Field([], description="Columns to leave out.")
    keep: Names = Field([], description="Columns to use although they look like identifiers or free text.")
    categorical: Names = Field([], description="Columns of numeric codes that are categories.")
    group: str | None = Field(None, description="Rows that share this column's value stay on one side of every split.")
    time: str | None = Field(None, description="Train on rows that are earlier in this column, score on later ones.")
    scaling: Literal["standard", "minmax", "none"] = Field("standard", description="How numbers are scaled.")
    folds: int = Field(5, ge=2, le=MAX_FOLDS, description="Folds of cross-validation.")
    metric: Literal["auto", *CLASS_METRICS, *REGRESSION_METRICS] = Field(  # type: ignore[valid-type]
        "auto",
        description="The metric that chooses. `auto` is `mse` or `error`, or `balanced_error` if one of two "
        "classes has under a tenth of the rows. `balanced_error` also weights the classes in the fit.",
    )
    positive: str | None = Field(None, description="The class of interest. By default the rarer of two.")
    refit: bool = Field(False, description="After scoring, fit the stored models again on all rows.")
    read: Read = Field(Read.model_construct(), description="How to read an ambiguous file.")
    models: Models | None = Field(  # type: ignore[valid-type]
        None,
        description="The families to tune, in place of all that suit the task. The baseline always runs.",
    )

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if sum(source is not None for source in (self.table, self.generator, self.builtin)) != 1:
            raise ValueError("give exactly one of `table`, `generator` and `builtin`")
        if self.table is not None and self.target is None:
            raise ValueError("name the column to predict with `target`")
        if self.generator is not None and "validation" in self.model_fields_set:
            raise ValueError("a generator draws its own validation rows: move `validation` into `generator`")
        return self


class Configuration(Section):
    seed: int = Field(0, ge=0, lt=MAX_SEED, description="Settles the splits, all sampling and the generated data.")
    datasets: dict[Annotated[str, AfterValidator(_folder_name)], Dataset] = Field(
        min_length=1,
        description="By name. They replace the default datasets, and are never merged with them.",
    )
    pathvars: dict[str, str] = Field({}, description="Snakemake's own key: `results` moves the output folder.")
