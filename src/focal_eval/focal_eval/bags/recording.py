"""The rounds of a bag, one at a time, so that a long bag needs no more memory than a short one."""

import logging
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from focal_core.body import Body
from focal_core.camera import Camera
from focal_core.frames import Frame
from focal_core.kinematics import Kinematics
from focal_core.messages import camera_from, capture_from, frame_from, pose_from, stamp_ns_from
from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA
from focal_core.settings import fields_of, read_settings
from focal_eval.bags.recorded_round import Played, RecordedRound
from focal_eval.bags.settings import BagSettings
from focal_eval.bags.storage import Bag, Topic
from focal_eval.bags.survey import survey
from focal_perception.settings import LocalizerSettings

log = logging.getLogger(__name__)
_CAMERAS = {"colour": HEAD_CAMERA, "depth": DEPTH_CAMERA}
_KEPT_FRAMES = 150
"""Of each camera. A round is announced some seconds after its frames were taken."""
_STILL = 0.01
"""In radians and metres."""
_LATE_NS = 10**9


class Recording:
    """`localizer` holds the recorded settings; change it before asking for the rounds."""

    def __init__(self, path: Path, settings: BagSettings) -> None:
        self._bag = Bag(path)
        self._settings = settings
        self._survey = survey(self._bag, settings)
        known = {
            k: v for k, v in self._survey.localizer.items() if k in fields_of(LocalizerSettings)
        }
        self.localizer = read_settings(LocalizerSettings, known)
        self._frames: dict[str, deque[tuple[int, Topic, bytes]]] = {}
        """Each with its place among the messages, of which `_read` have gone by."""
        self._read = 0
        self._lenses: dict[str, Camera | None] = {}

    @property
    def is_cut(self) -> bool:
        return bool(self._bag.cut)

    def rounds(self) -> Iterator[RecordedRound]:
        """Those that the robot played; in a bag of sensors alone, looks while it stood still."""
        self._survey.require(self._bag, self._settings, depth=self.localizer.use_depth)
        for file in self._bag.cut:
            log.warning("%s was cut short; using what it holds", file)
        return self._played() if "rounds" in self._survey.roles.values() else self._looks()

    def _messages(self) -> Iterator[tuple[str, int, Topic, bytes]]:
        """Every message that has a role. Frames and calibrations are also kept, undecoded."""
        self._frames = {role: deque(maxlen=_KEPT_FRAMES) for role in _CAMERAS}
        for topic, time_ns, data in self._bag.rows():
            self._read += 1
            role = self._survey.roles.get(topic.name)
            if role in _CAMERAS:
                self._frames[role].append((self._read, topic, data))
            elif role and role.endswith("_info"):
                self._lenses[role.removesuffix("_info")] = camera_from(topic.decode(data))
            if role:
                yield role, time_ns, topic, data

    def _played(self) -> Iterator[RecordedRound]:
        current: RecordedRound | None = None
        start: Any = None
        began_ns = began_at = 0
        for role, time_ns, topic, data in self._messages():
            if role == "rounds":
                if current and self._is_whole(current):
                    yield current
                self._drop_frames_until(began_at)
                start, began_ns, began_at = topic.decode(data), time_ns, self._read
                current = self._round_from(start)
            elif current is None:
                continue
            elif role == "captures":
                capture = capture_from(topic.decode(data))
                current.captures[capture.object_index] = capture
            elif role in _CAMERAS and time_ns - began_ns < _LATE_NS:
                # Topics overtake one another, so a frame can be written after its round.
                current.colours, current.depths = self._frames_of(start.scene.source)
            if current:
                current.seconds = (time_ns - began_ns) / 1e9
        # What followed the cut is lost, so a last round that got no name was not seen to its end.
        if current and self._is_whole(current) and (current.names or not self.is_cut):
            yield current

    def _drop_frames_until(self, place: int) -> None:
        for frames in self._frames.values():
            while frames and frames[0][0] < place:
                frames.popleft()

    def _is_whole(self, recorded: RecordedRound) -> bool:
        is_whole = bool(recorded.colours and (recorded.depths or not self.localizer.use_depth))
        if not is_whole:
            log.warning("passing over a round whose camera frames are not in the bag")
        return is_whole

    def _round_from(self, start: Any) -> RecordedRound:
        scene, source = start.scene, start.scene.source
        boxes = [np.array(found.box, float) for found in scene.objects]
        wanted = next((boxes[index] for index in start.wanted), None)
        return RecordedRound(
            *self._frames_of(source),
            Body(np.array(source.configuration), np.reshape(source.base_to_odom, (4, 4))),
            Played(start.profile, start.sweep, start.ask, start.seed, wanted),
            boxes,
            names=list(self._survey.names.get(stamp_ns_from(scene.header), {}).values()),
        )

    def _frames_of(self, source: Any) -> tuple[list[Frame], list[Frame]]:
        def stamped(role: str, stamps_ns: Any) -> list[Frame]:
            images = (topic.decode(data) for _, topic, data in self._frames[role])
            used = [image for image in images if stamp_ns_from(image.header) in stamps_ns]
            return [self._frame(role, image) for image in used[-len(stamps_ns) :]]

        return stamped("colour", source.colour_stamps_ns), stamped("depth", source.depth_stamps_ns)

    def _looks(self) -> Iterator[RecordedRound]:
        kinematics = Kinematics()
        counts = {"colour": self.localizer.colour_frames}
        if self.localizer.use_depth:
            counts["depth"] = self.localizer.depth_frames
        body: Body | None = None
        torso_to_odom = None
        looked_ns, number = 0, 0
        every_ns = self._settings.look_every_s * 1e9
        for role, time_ns, topic, data in self._messages():
            if role == "odom":
                torso_to_odom = pose_from(topic.decode(data).pose.pose)
            elif role == "joints":
                joints = topic.decode(data)
                angles = kinematics.configuration(
                    dict(zip(joints.name, joints.position, strict=False))
                )
                base = np.eye(4)
                if torso_to_odom is not None:
                    base = kinematics.base_to_odom(torso_to_odom, angles)
                if body is None or _has_moved(body, Body(angles, base)):
                    body = Body(angles, base)
                    for frames in self._frames.values():
                        frames.clear()
            ready = all(len(self._frames[role]) >= count for role, count in counts.items())
            if body and ready and time_ns - looked_ns >= every_ns:
                looked_ns, number = time_ns, number + 1
                yield self._look(counts, body, number)
        if body and not number and all(self._frames[role] for role in counts):
            yield self._look(counts, body, 1)

    def _look(self, counts: dict[str, int], body: Body, number: int) -> RecordedRound:
        frames = {
            role: [
                self._frame(role, topic.decode(data))
                for _, topic, data in list(self._frames[role])[-count:]
            ]
            for role, count in counts.items()
        }
        for kept in self._frames.values():
            kept.clear()
        played = Played(seed=number)
        seconds = self._settings.look_every_s
        return RecordedRound(
            frames["colour"], frames.get("depth", []), body, played, seconds=seconds
        )

    def _frame(self, role: str, image: Any) -> Frame:
        return frame_from(image, _CAMERAS[role], self._lenses.get(role))


def _has_moved(before: Body, after: Body) -> bool:
    return not (
        np.allclose(before.configuration, after.configuration, atol=_STILL)
        and np.allclose(before.base_to_odom, after.base_to_odom, atol=_STILL)
    )
