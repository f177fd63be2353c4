import array
import itertools

import cv2
import numpy as np
import pytest
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image
from support.ros import eventually

from focal_core.errors import SilenceError
from focal_core.pepper import HAND_CAMERA, HEAD_CAMERA
from focal_core.ros.camera_stream import CameraStream
from focal_core.ros.to_messages import header_message, image_message


def film(node, qos, stamps, period_s=0.02):
    publisher = node.create_publisher(Image, "camera/front/image_raw", qos)
    picture = np.zeros((48, 64, 3), np.uint8)
    node.create_timer(
        period_s,
        lambda: publisher.publish(image_message(picture, header_message(next(stamps), ""))),
    )


@pytest.mark.parametrize("qos", [10, qos_profile_sensor_data])
def test_new_frames_arrive_whatever_the_qos_and_with_no_camera_info(node, qos):
    film(node, qos, itertools.count(1))
    stream = CameraStream(node, HEAD_CAMERA, timeout_s=20, delay_s=0.05)
    with stream.streaming():
        stamps = [frame.stamp_ns for frame in stream.take(3)]
        (later,) = stream.take()
    assert stamps == sorted(set(stamps)) and len(stamps) == 3 and later.stamp_ns > stamps[-1]
    assert later.camera == HEAD_CAMERA.intrinsics.resized(64, 48)


@pytest.mark.parametrize("kind", [".jpg", ".png"])
def test_the_hand_camera_is_taken_compressed_where_it_offers_both(node, kind):
    red = np.full((48, 64, 3), (0, 0, 250), np.uint8)
    message = CompressedImage(
        format=kind, data=array.array("B", cv2.imencode(kind, red)[1].tobytes())
    )
    raw = node.create_publisher(Image, "hand_camera/image_raw", 1)
    packed = node.create_publisher(CompressedImage, "hand_camera/image_raw/compressed", 1)
    node.create_timer(0.02, lambda: packed.publish(message))
    eventually(lambda: node.count_publishers(packed.topic_name))
    stream = CameraStream(node, HAND_CAMERA, timeout_s=20, delay_s=0)
    with stream.streaming():
        (frame,) = stream.take()
        assert raw.get_subscription_count() == 0
    assert np.allclose(frame.pixels, (250, 0, 0), atol=3)


def test_a_silent_camera_is_waited_for_aloud_and_named_with_its_cure(node, caplog):
    caplog.set_level("INFO")
    stream = CameraStream(node, HEAD_CAMERA, timeout_s=4.5, delay_s=0)
    with pytest.raises(SilenceError, match=r"/camera/front/image_raw.*naoqi_driver"):  # noqa: SIM117
        with stream.streaming():
            stream.take()
    assert "waiting for frames on /camera/front/image_raw" in caplog.text


def test_a_slow_camera_gives_what_comes_in_time_and_its_rate_is_told(node, caplog):
    film(node, 10, itertools.count(1), period_s=0.5)
    stream = CameraStream(node, HEAD_CAMERA, timeout_s=3, delay_s=0)
    with stream.streaming():
        frames = stream.take(20)
    assert 0 < len({frame.stamp_ns for frame in frames}) == len(frames) < 20
    assert "frames a second" in caplog.text


def test_a_live_view_never_gets_a_frame_twice(node):
    film(node, 10, itertools.count(1))
    stream = CameraStream(node, HEAD_CAMERA, timeout_s=20, delay_s=0.3)
    with stream.streaming():
        stamps = [stream.newest().stamp_ns for _ in range(30)]
    assert stamps == sorted(set(stamps))


def test_a_frozen_camera_counts_as_silent(node):
    film(node, 10, itertools.repeat(7))
    stream = CameraStream(node, HEAD_CAMERA, timeout_s=2, delay_s=0)
    with stream.streaming():
        assert len(stream.take(5)) == 1
        with pytest.raises(SilenceError):
            stream.take()
