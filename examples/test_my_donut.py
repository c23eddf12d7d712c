"""Testing a port of the donut with pytest. If it fails, the report says why."""

from my_donut import frame

from donut_export import check


def test_my_donut_is_donut_c():
    check(map(frame, range(20)), tolerance=2)
