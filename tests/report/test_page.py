import pytest

from firstfit.report.page import prose


@pytest.mark.parametrize("key", ["C", "coef0", "read: missing", "--keep"])
def test_keys_in_a_message_are_set_as_code(key):
    assert prose(f"Change `{key}` here.") == f"Change <code>{key}</code> here."
