from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from firstfit.errors import InputError
from firstfit.reading.date_spellings import ZONES

EPOCH = datetime(1970, 1, 1)
SPELLINGS = [
    *("%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S.000Z", "%Y/%m/%d %H:%M:%S", "%d.%m.%Y %H:%M:%S"),
    *("%d/%m/%y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%d-%b-%y %H:%M:%S", "%A, %B %d, %Y %H:%M:%S UTC"),
    *("%d%b%Y:%H:%M:%S", "%d%b%Y %H:%M:%S", "%Y/%m/%d %I:%M:%S %p GMT+0"),
    *("%a %b %d %H:%M:%S %Y", "%a %b %e %H:%M:%S UTC %Y", "%a %b %d %H:%M:%S +0000 %Y", "%Y:%m:%d %H:%M:%S"),
    *("%Y%m%dT%H%M%SZ", "%Y%m%d_%H%M%S", "%Y-%m-%d_%H-%M-%S", "%Y-%m-%d %H:%M:%S,000", "%B %d, %Y at %I:%M:%S %p"),
    *("%Y-%m-%dT%H:%M:%S+00:00[Europe/London]", "%a %b %d %Y %H:%M:%S GMT+0000 (Greenwich Mean Time)"),
]
MOMENTS = st.datetimes(datetime(1969, 1, 1), datetime(2068, 1, 1)).map(lambda at: at.replace(microsecond=0))


@pytest.mark.parametrize("spelling", SPELLINGS)
@given(st.lists(MOMENTS, max_size=8))
def test_date_parts_match_the_standard_library(read_column, spelling, moments):
    moments = [datetime(2024, 2, 29, 12), datetime(1999, 12, 31, 0, 30), *moments]
    table = read_column([moment.strftime(spelling) for moment in moments])
    assert table.schema.columns[0].numbers == ("v (days)", "v (month)", "v (weekday)", "v (hour)")
    parts = [
        [(at - EPOCH) / timedelta(1), at.month, at.weekday(), at.hour + at.minute / 60 + at.second / 3600]
        for at in moments
    ]
    assert_allclose(table.features.numbers[:, :4], parts, rtol=1e-13, atol=1e-9)


@pytest.mark.parametrize(
    "cells",
    [
        ["1970-01-01", "NA", "1970-02-01"],
        ["1970-01", "", "1970-02"],
        ["Jan 1970", "-", "February 1970"],
        ["1st Jan 1970", "", "1. Februar 1970"],
        ["01.01.1970", "", "01.02.1970"],
        ["1970-01-01 02:30+02:30", "", "1970-01-31T19:00:00-0500"],
        ["01JAN1970", "", "1feb1970"],
        ["1970/01/01 5:30:00 AM GMT+5:30", "", "1970/01/31 7:00:00 p.m. GMT-5"],
        ["01.01.1970 0.00", "", "1970-02-01 00h00"],
        ["1 Jan 1970 12 AM", "", "Jan 31, 1970 at 7pm EST"],
        ["1970-01-01 01:00:00 CET", "", "Sat Jan 31 16:00:00 PST 1970"],
        ["1970年1月1日", "", "1970年2月1日"],
    ],
)
def test_other_spellings_give_the_same_days(read_column, cells):
    assert_array_equal(read_column(cells).features.numbers[:, 0], [0, np.nan, 31])


def test_named_zones_have_the_offsets_of_the_time_zone_database(read_column):
    moments = (datetime(2024, month, 15, tzinfo=ZoneInfo(zone)) for zone in available_timezones() for month in (1, 7))
    # Cuba and the Philippines share names with North America, whose meaning RFC 5322 lays down.
    named = {at.tzname(): at for at in moments if not at.tzinfo.key.endswith(("Havana", "Cuba", "Manila"))}
    names = [name for own in ZONES.values() for name in own.upper().split("|") if name not in ("MEZ", "MESZ")]
    table = read_column([named[name].strftime("%Y/%m/%d %I:%M %p %Z") for name in names])
    assert_allclose(table.features.numbers[:, 0] * 86_400, [named[name].timestamp() for name in names], rtol=1e-13)


@pytest.mark.parametrize(
    "spelling", ["2024-01-{} 09:30 IST", "Mon Jan {} 09:30:00 CST 2024", "{} de enero de 2024, 9:30"]
)
def test_times_that_cannot_be_read_are_refused_and_not_left_out_as_text(read_column, spelling):
    cells = [spelling.format(day) for day in range(10, 30)]
    with pytest.raises(InputError, match=r"line 2, column 'v'.*looks like a date and time"):
        read_column(cells)
    assert read_column(cells, categorical=["v"]).schema.columns[0].kind == "category"


def test_a_remark_that_begins_with_a_time_is_text(read_column):
    cells = [f"2024-01-{day} 09:30 the pump was changed" for day in range(10, 30)]
    assert read_column(cells).schema.columns[0].fate == "free_text"


def test_only_parts_that_vary_are_used(read_column):
    assert read_column(["2024-01-01", "2024-01-08"]).schema.columns[0].numbers == ("v (days)",)
    assert read_column(["9:30", "2:15 PM"]).features.numbers[:, 0].tolist() == [9.5, 14.25]


@pytest.mark.parametrize("cells", [["1.2.10", "1.3.12"], ["10-19", "20-29"], ["2018-19", "2019-20"], ["May", "June"]])
def test_versions_ranges_and_seasons_are_not_dates(read_column, cells):
    assert read_column(cells * 3).schema.columns[0].kind == "category"


def test_an_unsettled_order_is_refused_until_stated_or_shown_by_another_column(read, read_column):
    cells = ["01/01/1970", "01/02/1970"]
    with pytest.raises(InputError, match=r"line 3, column 'v': '01/02/1970'.*dates: day_first"):
        read_column(cells)
    assert read_column(cells, dates="day_first").features.numbers[1, 0] == 31
    assert read_column(cells, dates="month_first").features.numbers[1, 0] == 1
    assert read("v,w,y\n01/02/1970,01/13/1970,a\n01/01/1970,,b\n01/01/1970,,b\n").features.numbers[0, 0] == 1


def test_mixed_orders_and_impossible_dates_are_refused(read_column):
    with pytest.raises(InputError, match=r"line 4.*no date with the day first"):
        read_column(["13/01/2024", "14/01/2024", "01/15/2024"])
    with pytest.raises(InputError, match=r"line 11.*'2023-02-29' is not a date"):
        read_column([f"2023-02-{day}" for day in range(20, 30)])


def test_new_rows_may_spell_dates_otherwise_and_fall_back_on_the_training_order(read_column, new_rows):
    table = read_column(["13/01/1970", "14/01/1970"])
    for cell, days in [("01/02/1970", 31), ("1/31/1970", 30), ("1970-01-05", 4), ("25570", 1), ("19700103", 2)]:
        assert new_rows(f"v,other\n{cell},1\n", table).numbers[0, 0] == days
    with pytest.raises(InputError, match="day or the month first"):
        new_rows("v,other\n01/02/1970,1\n", read_column(["1970-01-13", "1970-01-14"]))
