"""Finding columns by name."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from firstfit.errors import InputError
from firstfit.formats import quote, quote_some

_JOINERS = re.compile(r"(?P<between>(?<=\d)[ _.()-]+(?=\d))|[ _.()]+|(?<=\w)-(?=\w)")


def fold(text: str) -> str:
    """What is left of a name or a value without its letter case and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=2**17)
def name_key(name: str) -> str:
    """Equal for `Body Mass (g)`, `body_mass_g` and R's `Body.Mass..g.`, but not for `x1.1` and `x11`."""
    return _JOINERS.sub(lambda found: "." if found["between"] else "", fold(name)) or name


def numbered_name(position: int) -> str:
    return f"column_{position + 1}"


def locate(wanted: Iterable[str], names: Sequence[str], source: str) -> dict[str, int]:
    """The position of each wanted name that is there, exactly or else in another letter case or spacing."""
    wanted = dict.fromkeys(wanted)
    exact, folded = defaultdict(list), defaultdict(list)
    for position, name in enumerate(names):
        exact[name].append(position)
        # 'X' cannot stand in for 'x' when it is wanted in its own right.
        if name not in wanted:
            folded[name_key(name)].append(position)
    found = {name: exact.get(name) or folded.get(name_key(name), []) for name in wanted}
    for name, positions in found.items():
        if len(positions) > 1:
            raise InputError(
                f"{source}: the name {quote(name)} is repeated, in columns {positions[0] + 1} and "
                f"{positions[1] + 1}. Give each column a name of its own."
            )
    return {name: positions[0] for name, positions in found.items() if positions}


def suggest(name: str, names: Sequence[str], noun: str = "columns") -> str:
    """A sentence that offers the nearest of the names, or lists them."""
    by_fold = {fold(known): known for known in names}
    near = difflib.get_close_matches(fold(name), by_fold, n=1)
    if near:
        return f"Did you mean {quote(by_fold[near[0]])}?"
    return f"Its {noun} are {quote_some(names, 20)}."


def unknown_column(name: str, purpose: str, names: Sequence[str], source: str) -> InputError:
    message = f"{source} has no column {quote(name)} ({purpose}). {suggest(name, names)}"
    run_together = re.search(rf"(^|[ ,;|]){re.escape(fold(name))}($|[ ,;|])", fold(", ".join(names)))
    if run_together or len(names) == 1:
        message += " If the columns were not told apart, name what separates them: `read: {separator: ';'}`."
    return InputError(message)
