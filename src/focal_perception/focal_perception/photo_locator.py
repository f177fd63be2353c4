"""Finding objects in pictures that no robot took: there is no pose, and depth is registered."""

from focal_core.arrays import Array, Picture
from focal_core.frames import Frame
from focal_perception.cloud import Cloud, fused_depth
from focal_perception.finders import DepthFinder, Detector, DetectorFinder, Finder, JoinedFinder
from focal_perception.levelling import TABLE_HEIGHT_M, level_pose
from focal_perception.tabletop import Tabletop


def locate_in_photo(
    picture: Picture, depth: Frame | None, detector: Detector | None
) -> list[Array]:
    """Boxes, from left to right. Where depth shows no table, all of the detector's count."""
    tabletop = None
    if depth is not None:
        fused = fused_depth([depth])
        if (pose := level_pose(fused)) is not None:
            colour = Frame(picture, depth.camera.resized(picture.shape[1], picture.shape[0]))
            tabletop = Tabletop.of(colour, pose, Cloud.of(fused, pose), TABLE_HEIGHT_M)
    if tabletop is None:
        boxes = detector.detect(picture) if detector else []
    else:
        finder: Finder = DepthFinder()
        if detector:
            finder = JoinedFinder(finder, DetectorFinder(detector))
        boxes = [found.box for found in finder.find(tabletop)]
    return sorted(boxes, key=lambda box: box[0])
