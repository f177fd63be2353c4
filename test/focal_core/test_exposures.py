from hypothesis import given
from hypothesis import strategies as st

from focal_core.exposures import ExposureClock


@given(st.floats(-1e6, 1e6), st.lists(st.floats(0, 3), max_size=20))
def test_a_frame_is_never_taken_for_newer_than_it_is_whatever_the_cameras_clock(skew_s, queued_s):
    clock = ExposureClock(delay_s=0.2)
    for number, waited_s in enumerate([0, *queued_s]):
        exposed_s = 10 + number / 2
        stamp_ns = round(1e9 * (exposed_s + 1e7 + skew_s))
        estimate_s = clock.exposed_at(stamp_ns, exposed_s + 0.15 + waited_s)
        assert exposed_s - 0.051 < estimate_s < exposed_s


def test_frames_without_stamps_or_from_a_clock_set_back_count_from_their_arrival():
    clock = ExposureClock(delay_s=0.5)
    assert [clock.exposed_at(0, arrival_s) for arrival_s in (1, 2)] == [0.5, 1.5]
    clock.exposed_at(10**12, 3)
    assert clock.exposed_at(10**9, 4) == 3.5
