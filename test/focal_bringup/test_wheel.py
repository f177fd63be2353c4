"""The wheel, unpacked away from the checkout and from ROS. No test may install its dependencies."""

import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution, packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ONLY_WITH_ROS = {"gz", "prompt_toolkit", "pyttsx3", "trimesh", "yaml"}
BROUGHT_ALONG = {"coal", "cv2", "pinocchio", "pydantic", "starlette"}
"""By pin, OpenCV and FastAPI, under other names."""
WITHOUT_ROS = """
import sys
sys.modules.update(dict.fromkeys(["ament_index_python", "focal_interfaces", "rclpy"]))
import focal_bringup.cli
assert focal_bringup.__file__.startswith(sys.path[1])
focal_bringup.cli.main()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (source := folder / "source").mkdir()
    shutil.copytree(ROOT / "src", source / "src", symlinks=True)
    for name in ("LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, source)
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, source]
    subprocess.run(command, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    shutil.rmtree(source)
    return folder / "site"


def test_it_holds_every_file_of_every_package(site):
    for package in (one.parent for one in ROOT.glob("src/*/*/__init__.py")):
        for folder, _, names in os.walk(package, followlinks=True):
            for name in names if "__pycache__" not in folder else ():
                assert (site / Path(folder, name).relative_to(package.parent)).exists()


def test_it_requires_what_it_imports(site):
    def plain(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    required = set(map(plain, PathDistribution(next(site.glob("*.dist-info"))).requires))
    imported = set()
    for file in (one for one in site.rglob("*.py") if one.parent.name != "ros"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if hasattr(node, "module") else [x.name for x in node.names]
                imported |= {name.partition(".")[0] for name in names}
    ours, owners = {one.name for one in site.iterdir()}, packages_distributions()
    for name in imported - sys.stdlib_module_names - ours - ONLY_WITH_ROS - BROUGHT_ALONG:
        assert required & set(map(plain, owners[name])), f"{name} is not in pyproject.toml"


def test_a_command_that_needs_ros_says_so(site, tmp_path):
    command = [sys.executable, "-c", WITHOUT_ROS, "sim", "--teacher", "auto"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=tmp_path)
    assert done.returncode == 1 and "needs ROS 2" in done.stderr.splitlines()[0]
