"""What to say when Python lacks a package. It imports none itself."""

import sys
from types import TracebackType


def complaint(error: ModuleNotFoundError) -> str:
    if str(error.name).startswith(("ament_index_python", "rclpy")):
        return f"needs ROS 2, which {sys.executable} does not see"
    return f"needs the package {error.name}, which {sys.executable} lacks"


def explain_missing_packages() -> None:
    """For a node, which runs on the interpreter that ran colcon and sees no other's packages."""
    usual = sys.excepthook

    def explain(kind: type[BaseException], error: BaseException, at: TracebackType | None) -> None:
        if isinstance(error, ModuleNotFoundError):
            print(f"focal: {sys.argv[0]} {complaint(error)}", file=sys.stderr)
        else:
            usual(kind, error, at)

    sys.excepthook = explain
