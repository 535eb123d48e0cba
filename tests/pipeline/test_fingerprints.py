import ast
import sys
from importlib.metadata import packages_distributions

from firstfit.locations import PACKAGE, WORKFLOW_ROOT
from firstfit.pipeline.fingerprints import DISTRIBUTIONS, imports_of, source_of, table_digests, versions_of

SOURCES = [*PACKAGE.rglob("*.py"), *WORKFLOW_ROOT.glob("scripts/*.py")]


def parsed_imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from filter(source_of, (f"{node.module}.{alias.name}" for alias in node.names))


def test_the_pattern_finds_every_import_that_pythons_parser_does():
    assert [path for path in SOURCES if not set(parsed_imports(path)) <= imports_of(path)] == []


def test_packages_hold_no_code_that_a_digest_would_miss():
    assert [path for path in PACKAGE.glob("*/**/__init__.py") if len(ast.parse(path.read_text()).body) > 1] == []


def test_every_imported_library_has_a_version_to_follow():
    libraries = {name.partition(".")[0] for path in SOURCES for name in parsed_imports(path)}
    for library in libraries - {"firstfit", *sys.stdlib_module_names}:
        followed = versions_of(DISTRIBUTIONS.get(library, [library]))
        assert None not in followed.values(), f"{library} comes from {packages_distributions().get(library)}"


def test_an_unchanged_table_is_not_read_again(tmp_path, monkeypatch):
    table = tmp_path / "table.csv"
    table.write_text("abc")
    expected = ["ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"]  # FIPS 180-2's example
    assert table_digests([table], tmp_path / "memo.json") == expected
    monkeypatch.setattr("firstfit.pipeline.fingerprints.digest_of", None)
    assert table_digests([table], tmp_path / "memo.json") == expected
