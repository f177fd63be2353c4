import os
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

import focal_core.libqi  # noqa: F401 (it must precede Pinocchio)
from focal_bringup.confinement import confined_environment
from focal_core.kinematics import Kinematics

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """No test reaches the user's memories, feature cache or ROS domain."""
    from huggingface_hub.constants import HF_HOME

    variables = confined_environment() | {
        "HF_HOME": HF_HOME,
        "XDG_DATA_HOME": str(tmp_path_factory.mktemp("data")),
        "XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache")),
        "ROS_LOG_DIR": str(tmp_path_factory.mktemp("log")),
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, value in variables.items():
            patch.delenv(name, raising=False) if value is None else patch.setenv(name, value)
        yield


@pytest.fixture(scope="session")
def public_data():
    if "FOCAL_DATA" not in os.environ:
        pytest.skip("FOCAL_DATA does not name a folder of public data")
    return Path(os.environ["FOCAL_DATA"])


@pytest.fixture(scope="session")
def unpack(public_data, tmp_path_factory):
    def unpack(name):
        folder = tmp_path_factory.mktemp(name)
        with tarfile.open(public_data / f"{name}.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        return next(folder.iterdir())

    return unpack


@pytest.fixture
def kinematics():
    return Kinematics()


@pytest.fixture
def node():
    """A node of the test's own, spinning in the background."""
    from focal_core.ros.guest import spinning_node

    with spinning_node() as node:
        yield node
