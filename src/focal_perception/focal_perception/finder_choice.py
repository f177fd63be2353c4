"""The finder that some settings ask for. Depth alone loads no torch."""

from pathlib import Path

from focal_core.errors import InputError
from focal_perception.finders import DepthFinder, Detector, DetectorFinder, Finder, JoinedFinder
from focal_perception.settings import LocalizerSettings


def finder_for(settings: LocalizerSettings) -> Finder:
    detector = detector_for(settings)
    if detector is None:
        return DepthFinder()
    detected = DetectorFinder(detector, table_only=settings.join_depth)
    return JoinedFinder(DepthFinder(), detected) if settings.join_depth else detected


def detector_for(settings: LocalizerSettings) -> Detector | None:
    if settings.checkpoint and settings.detector != "retinanet":
        raise InputError("a checkpoint holds RetinaNet's weights; set the detector to retinanet")
    if settings.detector == "retinanet":
        from focal_perception.retinanet import RetinaNetDetector

        checkpoint = Path(settings.checkpoint).expanduser() if settings.checkpoint else None
        return RetinaNetDetector(checkpoint, min_score=settings.min_score, tuned=settings.tuned)
    if settings.detector == "detr":
        from focal_perception.detr import DetrDetector

        return DetrDetector(min_score=settings.min_score, tuned=settings.tuned)
    if not settings.use_depth:
        raise InputError("without depth, only a detector can find objects; choose one")
    return None
