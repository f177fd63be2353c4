import pytest

from focal_bringup.graph import SimOptions
from focal_core.errors import InputError
from focal_core.settings import read_settings
from pepper_capture.sweeper import SweepSettings


def test_values_are_taken_as_people_type_them():
    assert repr(read_settings(SweepSettings, {"lookout_m": 1}).lookout_m) == "1.0"
    options = read_settings(SimOptions, {"rounds": "3", "gui": "True", "memory": 12})
    assert (options.rounds, options.gui, options.memory) == (3, True, "12")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"round": 1}, "unknown setting 'round'"),
        ({"rounds": -1}, "rounds must be from 0"),
        ({"rounds": "many"}, "rounds takes"),
        ({"profile": "papre"}, "default, paper"),
    ],
)
def test_a_mistake_is_named(values, cause):
    with pytest.raises(InputError, match=cause):
        read_settings(SimOptions, values)
