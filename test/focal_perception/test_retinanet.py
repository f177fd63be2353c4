import numpy as np
import pytest
import torch
from torchvision.models.detection import retinanet_resnet50_fpn

from focal_core.boxes import overlaps
from focal_core.errors import ModelError
from focal_perception.retinanet import RetinaNetDetector, large_retinanet


def test_a_checkpoint_gives_the_boxes_of_torchvisions_own_network(tmp_path):
    torch.manual_seed(0)
    network = retinanet_resnet50_fpn(weights_backbone=None, num_classes=1, score_thresh=0.5).eval()
    torch.nn.init.constant_(network.head.classification_head.cls_logits.bias, 2.0)
    torch.save(network.state_dict(), tmp_path / "weights.pt")
    picture = np.random.default_rng(0).integers(0, 255, (24, 160, 3), np.uint8)
    with torch.inference_mode():
        (expected,) = network([torch.tensor(picture).permute(2, 0, 1) / 255])
    boxes = RetinaNetDetector(tmp_path / "weights.pt", min_score=0.5, tuned=False).detect(picture)
    assert boxes and np.median(overlaps(boxes, expected["boxes"].numpy()).max(axis=1)) > 0.99


def test_compiled_it_takes_any_size_and_never_finds_a_person(tmp_path):
    torch.manual_seed(0)
    state = large_retinanet().state_dict()
    for name in state:
        state[name] *= 0.1 if name.endswith("bn3.weight") else 1
    bias = state["head.classification_head.cls_logits.bias"].view(9, 91)
    bias[:, 1], bias[4, 47] = 9, 2  # A person at every anchor, and a cup at one in nine.
    torch.save(state, path := tmp_path / "weights.pt")
    detector = RetinaNetDetector(path, min_score=0.5)
    for size in [(64, 200, 3), (130, 64, 3)]:
        picture = np.random.default_rng(0).integers(0, 255, size, np.uint8)
        boxes = np.array(detector.detect(picture))
        assert boxes.max(axis=0)[2:].tolist() == [size[1], size[0]]
        sizes = np.median(boxes[:, 2:] - boxes[:, :2], axis=0)
        assert sizes == pytest.approx([40 / 1.5] * 2, rel=0.05), "that anchor, enlarged by 1.5"


def test_missing_or_wrong_weights_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_HOME", str(tmp_path))
    with pytest.raises(ModelError, match="focal models download retinanet"):
        RetinaNetDetector(min_score=0.5)
    torch.save({"layer": torch.zeros(1)}, tmp_path / "other.pt")
    with pytest.raises(ModelError, match="not a retinanet"):
        RetinaNetDetector(tmp_path / "other.pt", min_score=0.5)
    with pytest.raises(ModelError, match=r"absent\.pt"):
        RetinaNetDetector(tmp_path / "absent.pt", min_score=0.5)
