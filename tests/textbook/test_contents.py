import re

import pytest

from firstfit.locations import WORKFLOW_ROOT
from firstfit.textbook.contents import COMPUTATIONS, FIRST_FIGURES, SECOND_FIGURES, has_textbook


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, True),
        ({"seed": 3, "mixture.models": None, "curve.scaling": "none"}, True),
        ({"mixture.models": {"knn": {}}}, False),
        ({"mixture.generator": "blobs_separable"}, False),
        ({"mixture.drop": ["x2"]}, False),
        ({"curve.target": "x"}, False),
        ({"datasets": {"iris": {"builtin": "iris"}}}, False),
    ],
)
def test_the_chapters_need_their_four_datasets_whole(configured, changes, expected):
    assert has_textbook(configured(changes)) is expected


def test_the_manual_lists_every_file_and_no_other():
    listed = set(re.findall(r"^\| `([\w.]+)` \|", (WORKFLOW_ROOT / "docs/textbook.md").read_text(), re.MULTILINE))
    topics = {topic for computation in COMPUTATIONS for topic in computation.topics}
    assert listed == {*FIRST_FIGURES, *SECOND_FIGURES, *topics}
