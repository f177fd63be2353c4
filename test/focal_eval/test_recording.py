from pathlib import Path

from focal_core.boxes import match
from focal_core.kinematics import Kinematics
from focal_eval.bags.recording import Recording
from focal_eval.bags.settings import BagSettings
from focal_perception.localizer import Localizer

# One simulated round, thinned out. Never write it again: bags like it must open in every release.
FIRST_FORMAT = Path(__file__).with_name("first_format.mcap")


def test_a_bag_of_the_first_format_opens_whole():
    recording = Recording(FIRST_FORMAT, BagSettings())
    (recorded,) = recording.rounds()
    assert (recorded.played.sweep, recorded.played.seed) == ("chosen", 2032329983)
    names = list(map(recorded.name_of, recorded.boxes))
    assert names == ["apple", "box", "apple", "mug", "ball"]
    assert len(recorded.capture_of(recorded.boxes[2], 0).views) == 2
    localizer = Localizer.of(recording.localizer, Kinematics())
    scene = localizer.locate(recorded.colours, recorded.depths, recorded.body)
    assert len(match([one.box for one in scene.objects], recorded.true_boxes, min_iou=0.5)) == 5
