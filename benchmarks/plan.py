"""What one run of the benchmarks covers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.tables import Table


@dataclass(frozen=True, eq=False)
class Plan:
    tables: Sequence[Table]
    families: Sequence[str]
    cap: float
    """The most seconds that any contestant gets."""
    sizes: Sequence[int]
    new_rows: int
    folder: Path
    """Scratch space, removed at the end."""

    def families_for(self, table: Table) -> list[str]:
        return table.suited(self.families)
