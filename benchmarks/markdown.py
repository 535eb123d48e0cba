"""Markdown tables, printed a row at a time."""

from benchmarks.contest import Result

RACE_COLUMNS = ("Against", "firstfit (s)", "Peer (s)", "Ratio", "Goal", "Met", "firstfit (MB)", "Peer (MB)")


def heading(title: str, note: str, *columns: str) -> None:
    print(f"\n## {title}\n\n{note}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(str(cell).replace("|", r"\|") for cell in cells), "|", flush=True)


def seconds(result: Result) -> str:
    if result.error:
        return f"failed ({result.error})"
    return f"{'over ' if result.stopped else ''}{result.seconds:.3g}"


def race(name: str, ours: Result, peer: Result, goal: float | None) -> tuple[str, ...]:
    """The cells under `RACE_COLUMNS`."""
    ratio = met = ""
    if ours.finished and not peer.error:
        times = peer.seconds / ours.seconds
        ratio = f"{'at least ' if peer.stopped else ''}{times:.1f}x"
        if goal:
            met = "yes" if times >= goal else "unknown" if peer.stopped else "NO"
    target = f"{goal:.2g}x" if goal else ""
    return (
        name,
        seconds(ours),
        seconds(peer),
        ratio,
        target,
        met,
        f"{ours.peak_mb:.0f}",
        f"{peer.peak_mb:.0f}",
    )
