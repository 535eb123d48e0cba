PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test test-install test-cluster lint format bench reference lock

run: $(READY)
	$(BIN)/python -m snakemake --cores 4

test: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --dist loadfile --ignore tests/cluster --ignore tests/installed

# Builds the wheel and follows the manual with it, in environments of its own.
test-install: $(READY)
	$(BIN)/python -m pytest -n 2 tests/installed

# Starts a real one-node Slurm. Needs root on Debian.
test-cluster: $(READY)
	tests/cluster/run

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow examples
	$(BIN)/snakemake --lint

format: $(READY)
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile workflow examples

bench: $(READY)
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable ".[bench]"
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m benchmarks $(ARGS)

reference: $(READY)
	$(BIN)/python -m firstfit.config.reference

lock: $(READY)
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.txt

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@
