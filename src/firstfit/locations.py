"""Where the workflow's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries the workflow inside the package; a checkout has it at the top.
WORKFLOW_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
SNAKEFILE = str(WORKFLOW_ROOT / "Snakefile")
TEMPLATES = WORKFLOW_ROOT / "workflow" / "report"
