"""Names for the arrays that cross package boundaries."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Picture: TypeAlias = NDArray[Any]
"""Height x width x 3, RGB, 8 bits."""
Pose: TypeAlias = NDArray[Any]
"""4 x 4. `a_to_b` takes coordinates in frame a to coordinates in frame b."""
