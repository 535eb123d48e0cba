"""However a table was saved, it equals its clean twin or gets a message that names the cause."""

import bz2
import csv
import gzip
import io
import sys
import unicodedata
from collections import deque
from datetime import date

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest
from numpy.testing import assert_array_equal

from firstfit.errors import InputError
from firstfit.reading.delimited import _regular_rows

NAMES = ["año", "city", "weight", "seen", "smoker", "y"]
CITIES = ["Zürich", "São Paulo, SP"] * 6
DAYS = [date(2024, 1 + row % 3, 10 + row) for row in range(12)]
ROWS = [
    [2001 + row % 4, CITIES[row], 1200.5 + row**2 / 8, DAYS[row], row % 3 == 0, ["no", "no", "sí"][row % 3]]
    for row in range(12)
]


def saved(rows=ROWS, names=NAMES, spell=None, **dialect):
    text = io.StringIO()
    spelled = [[(spell or {}).get(type(cell), str)(cell) for cell in row] for row in rows]
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows([names, *spelled])
    return text.getvalue()


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Part {number}")
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def parquet():
    content = io.BytesIO()
    pyarrow.parquet.write_table(pa.table(dict(zip(NAMES, zip(*ROWS, strict=True), strict=True))), content)
    return content.getvalue()


def continental(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


CLEAN = saved()
HEADER, *LINES = CLEAN.splitlines(keepends=True)
TWINS = {
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "bars": saved(delimiter="|"),
    "spaces": saved(delimiter=" "),
    "columns lined up with spaces": "".join(
        "".join(f"{cell:>18}" for cell in line.split("|")) + "\n"
        for line in saved(delimiter="|", spell={str: "'{}'".format}).replace("'", '"').splitlines()
    ),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "windows line ends": saved(lineterminator="\r\n"),
    "old mac line ends": saved(lineterminator="\r"),
    "doubled line ends": saved(lineterminator="\r\r\n"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": saved(delimiter="\t").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "decimal commas": saved(spell={float: continental}, delimiter=";"),
    "quoted decimal commas": saved(spell={float: continental}),
    "currency": saved(spell={float: "${:,}".format}),
    "day first": saved(spell={date: "{:%d/%m/%Y}".format}),
    "month names": saved(spell={date: "{:%b %d, %Y}".format}),
    "spaces after separators": saved(delimiter="\t", quoting=csv.QUOTE_ALL).replace("\t", ", "),
    "spaces around cells": saved(delimiter=";").replace(";", " ;\xa0"),
    "sep line": "sep=;\n" + saved(delimiter=";"),
    "title": "Survey of y, 2024\n\n" + CLEAN,
    "padded title": "Survey,,,,,\nTarget,y,,,,\n,,,,,\n" + CLEAN,
    "group names": "Who,,Measured,,,\n" + CLEAN,
    "units": HEADER + "(year),,kg,,,\n" + "".join(LINES),
    "blank rows": "\n" + HEADER + "".join(LINES[:4]) + "\n,,,,,\n   \n" + "".join(LINES[4:]) + "\n\n",
    "blank columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "separator after data only": HEADER + "".join(LINES).replace("\n", ",\n"),
    "separator after names only": HEADER.replace("\n", ",\n") + "".join(LINES),
    "total": CLEAN + "Total,,14469.25,,,\n",
    "footnotes": CLEAN + "\nSource: Smith, 2020\nAll weights are in grams\n",
    "comments": "# exported\n" + HEADER + "".join(LINES[:3]) + "# second day\n" + "".join(LINES[3:]),
    "two files joined": HEADER + "".join(LINES[:5]) + HEADER + "".join(LINES[5:]),
    "code fence": f"```csv\n{CLEAN}```\n",
    "excel": workbook([NAMES, *ROWS]),
    "excel with margins": workbook([[], [None, "Survey"], [], *([None, *row] for row in [NAMES, *ROWS])]),
    "excel after a cover sheet": workbook([["Read me"]], [], [NAMES, *ROWS]),
    "excel with numbers as text": workbook([NAMES, *([*row[:2], continental(row[2]), *row[3:]] for row in ROWS)]),
    "parquet": parquet(),
}


@pytest.mark.parametrize("twin", TWINS)
def test_a_file_reads_like_its_clean_twin(read, new_rows, twin):
    clean, table = read(CLEAN), read(TWINS[twin])
    assert [column.name for column in table.schema.columns] == NAMES
    assert table.schema.categories[0].levels == ("São Paulo, SP", "Zürich")
    assert table.schema.labels == ("no", "sí")
    assert_array_equal(table.target, [0, 0, 1] * 4)
    assert table.findings == ()
    for features in (table.features, new_rows(TWINS[twin], clean)):
        assert_array_equal(features.numbers[:, 1], [row[2] for row in ROWS])
        assert_array_equal(features.numbers, clean.features.numbers)
        assert_array_equal(features.codes, clean.features.codes)


@pytest.mark.parametrize("twin", ["semicolons", "title", "utf-16", "windows line ends", "excel", "parquet"])
def test_options_for_the_training_file_do_not_break_a_file_saved_otherwise(read, new_rows, twin):
    options = {"encoding": "cp1252", "separator": "|", "decimal": ",", "header": 2, "sheet": "Data"}
    training = ("Title\n" + saved(spell={float: continental}, delimiter="|")).encode("cp1252")
    table = read(training, validation=TWINS[twin], **options)
    assert_array_equal(table.features.numbers[12:], table.features.numbers[:12])
    assert_array_equal(new_rows(TWINS[twin], table, **options).codes, table.features.codes[:12])


def test_an_accent_far_down_the_file_decides_the_encoding(read):
    text = "x,city,y\n" + "1,Bern,a\n2,Genf,b\n" * 70_000 + "3,Zürich,a\n"
    for encoding in ("utf-8", "cp1252"):
        assert read(text.encode(encoding)).schema.categories[0].levels == ("Bern", "Genf", "Zürich")


def test_a_stated_encoding_and_separator_are_used(read):
    table = read("город  x y\nМосква 1 a\nКиев   2 b\nКиев 4 a\n".encode("cp1251"), encoding="cp1251", separator=" ")
    assert table.schema.categories[0].levels == ("Киев", "Москва")
    assert_array_equal(table.features.numbers[:, 0], [1, 2, 4])


def test_true_numbers_in_a_workbook_are_not_taken_for_thousands(read):
    rows = [["true", "typed", "y"], [1.234, "1.234", "a"], [2.345, "2.345,5", "b"], [7, "12", "a"]]
    assert_array_equal(read(workbook(rows)).features.numbers, [[1.234, 1234], [2.345, 2345.5], [7, 12]])


def test_a_sheet_is_chosen_by_name_or_position(read):
    content = workbook([NAMES, *ROWS], [NAMES, *ROWS[:6]])
    assert [len(read(content, sheet=sheet).target) for sheet in (None, "part 2", 2)] == [12, 6, 6]
    with pytest.raises(InputError, match="Did you mean 'Part 2'"):
        read(content, sheet="Prat 2")


def test_row_names_from_r_are_an_identifier(read):
    table = read("x,y\n" + "".join(f"{row + 1},{row**2 % 7},{'ab'[row % 2]}\n" for row in range(8)))
    assert [column.fate for column in table.schema.columns] == ["identifier", "used", "target"]


def test_a_last_row_whose_category_sounds_like_a_footer_is_kept(read, new_rows):
    table = read("kind,x,y\nTotal,1,a\nAverage,2,b\nPartial,3,a\nAverage,5,a\nTotal,4,b\n")
    assert len(table.target) == 5
    assert len(new_rows("kind,x\nPartial,1\nTotal,2\n", table)) == 2


HEADERLESS = "39, Private, 7.5, low\n50, ?, 8.25, high\n38, State, 9.5, low\n"


def test_a_missing_header_is_named_and_each_remedy_works(read):
    with pytest.raises(InputError, match=r"no header: line 1 holds data.*column_4.*read: \{header"):
        read(HEADERLESS, "income")
    for keys in ({"target": "column_4"}, {"target": "column_4", "header": False}, {"header": ["a", "b", "c", "y"]}):
        assert_array_equal(read(HEADERLESS, **keys).features.numbers, [[39, 7.5], [50, 8.25], [38, 9.5]])


def test_a_label_equal_to_the_targets_name_is_not_a_header(read):
    with pytest.raises(InputError, match="no header"):
        read("1.5,2,spam\n2.5,3,ham\n3.5,5,spam\n", "spam")


def test_after_a_headerless_file_new_rows_may_lack_the_target_or_have_names(read, new_rows):
    names = ["age", "work", "pay", "y"]
    table = read(HEADERLESS, header=names)
    for content in ("| a remark\n20, State, 1.5, low\n", "20,State,1.5\n", "pay,age,work\n1.5,20,State\n"):
        assert_array_equal(new_rows(content, table, header=names).numbers, [[20, 1.5]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        (workbook([]), "is empty"),
        ("x,y\n", "names but no rows"),
        (np.random.default_rng(0).bytes(5000), "not a table"),
        (gzip.compress(CLEAN.encode())[:-30], "cannot be read"),
        (TWINS["excel"][:500], "cannot be opened as a workbook"),
        (TWINS["parquet"][:500], "cannot be read as Parquet"),
        ("x,z,x,y\n1,2,3,a\n", "'x' is repeated, in columns 1 and 3"),
        ("x,z,y\n1,2,a\n3,b\n4,5,a\n", "line 3: 2 cells under 3 names"),
        ("x,z,y\n1,2,a\n3,4,b\n4,5", "line 4: 2 cells under 3 names"),
        ('x,z,y\n1,"two\nlines",a\n\n3,4,5,b\n4,5,a\n', "line 5: 4 cells under 3 names"),
        ('x,z,y\n1,2,a\n3,4,"b\n4,5,a\n6,7,b\n', "line 3: a quotation mark"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_file_gets_a_message_that_names_it(read, write, content, message):
    path = write(content)
    with pytest.raises(InputError, match=message) as raised:
        read(path)
    assert path.name in str(raised.value)


def test_a_missing_file_a_folder_and_bad_options_get_messages(read, tmp_path):
    for content, options, message in [
        (tmp_path / "absent.csv", {}, "absent.csv does not exist"),
        (tmp_path, {}, "is a folder"),
        (CLEAN, {"encoding": "klingon"}, "no known encoding"),
        (CLEAN, {"separator": "::"}, "Give one character"),
        (CLEAN, {"header": 99}, "that line holds no names"),
        (CLEAN, {"header": ["a", "y"]}, "has names of its own"),
        (HEADERLESS, {"header": ["a", "y"]}, "4 cells, but 2 names"),
    ]:
        with pytest.raises(InputError, match=message):
            read(content, **options)


def test_a_table_of_words_alone_can_lack_a_header(read):
    words = "p,x,s\ne,x,t\np,b,s\ne,x,s\n"
    with pytest.raises(InputError, match="no header"):
        read(words, "class")
    assert read(words, "column_1").target.tolist() == [1, 0, 1, 0]


def test_a_row_that_holds_the_targets_name_does_not_replace_the_header(read):
    assert read(",colour,y\nr1,red,y\nr2,blue,n\nr3,red,y\n").target.tolist() == [1, 0, 1]


def test_a_lone_column_with_spaces_in_it_stays_one_column(read, new_rows):
    table = read("colour,y\ndark blue,a\nlight red,b\ndark blue,a\n")
    assert new_rows("colour\nlight red\ndark blue\n", table).codes.tolist() == [[1], [0]]


def test_a_nul_that_pads_a_cell_is_a_stray_space(read):
    assert read("c,y\nred\0,a\nred,b\nblue,a\n").schema.categories[0].levels == ("blue", "red")


def test_a_file_in_two_encodings_is_refused(read):
    content = "c,y\nZürich,a\n".encode("cp1252") + b"Bern,b\n" * 200_000 + b"\x81,a\n"
    with pytest.raises(InputError, match="not all text in cp1252"):
        read(content)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_arrow_holds_no_callback_once_a_file_is_read(write, encoding):
    """One that it let go of while Python exits would abort the process."""
    path, aside = write(CLEAN.encode(encoding)), deque()
    references = sys.getrefcount(aside)
    for _ in range(1000):
        list(_regular_rows(path, encoding, ",", len(NAMES), 2**16, aside))
        assert sys.getrefcount(aside) == references
