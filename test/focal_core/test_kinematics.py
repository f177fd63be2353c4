import numpy as np
import pinocchio as pin

from focal_core.pepper import DEPTH_CAMERA, HEAD_CAMERA, STANDING
from focal_core.poses import planar_pose

FRAMES = ["torso", "Head", "l_wrist", "r_wrist", HEAD_CAMERA.frame, DEPTH_CAMERA.frame]


def test_forward_kinematics_and_limits_agree_with_the_makers_urdf(kinematics, public_data):
    maker = pin.buildModelFromUrdf(str(public_data / "pepper_upstream.urdf"))
    data, ours = maker.createData(), kinematics.model
    joints = [maker.joints[maker.getJointId(name)] for name in kinematics.joint_names]
    places = [joint.idx_q for joint in joints]
    assert np.allclose(maker.lowerPositionLimit[places], ours.lowerPositionLimit)
    assert np.allclose(maker.upperPositionLimit[places], ours.upperPositionLimit)
    assert np.allclose(maker.velocityLimit[[joint.idx_v for joint in joints]], ours.velocityLimit)
    random = np.random.default_rng(0)
    for _ in range(200):
        angles = random.uniform(ours.lowerPositionLimit, ours.upperPositionLimit)
        configuration = pin.neutral(maker)
        configuration[places] = angles
        pin.framesForwardKinematics(maker, data, configuration)
        base = data.oMf[maker.getFrameId("base_footprint")]
        for frame in FRAMES:
            expected = base.actInv(data.oMf[maker.getFrameId(frame)]).homogeneous
            assert np.abs(kinematics.frame_to_base(frame, angles) - expected).max() < 1e-5


def test_the_base_is_recovered_from_a_leaning_torso(kinematics):
    leaning = kinematics.configuration(STANDING | {"HipPitch": -0.5, "HipRoll": 0.2})
    base = planar_pose(1.0, -2.0, 0.7)
    torso = base @ kinematics.frame_to_base("torso", leaning)
    assert np.allclose(kinematics.base_to_odom(torso, leaning), base)
