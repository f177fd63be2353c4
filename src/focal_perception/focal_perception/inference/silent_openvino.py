"""The openvino package, which Focal imports only from here.

Left to itself, it reports its import and each conversion to an analytics service. Where it cannot
import its telemetry package, it uses a stub that does nothing.
"""

import sys

sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

import openvino  # noqa: E402

__all__ = ["openvino"]
