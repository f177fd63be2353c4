import pytest
from support.commands import focal


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """The folder of two recorded rounds in Gazebo."""
    folder = tmp_path_factory.mktemp("run")
    done = focal(
        *("sim", "--teacher", "auto", "--rounds", 2, "--seed", 1, "--record", folder / "bag"),
        *("--memory", folder / "memory.db", "--report", folder / "results.json"),
    )
    assert done.returncode == 0, done.stderr
    return folder
