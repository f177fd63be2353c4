import json

from support.commands import focal, refusal
from support.pictures import drawing

from focal_perception.network_file import NETWORK, NetworkFile
from focal_perception.small_resnet import SmallResNet


def test_a_trained_network_is_the_backbone_of_its_own_memory_alone(tmp_path):
    state = SmallResNet("resnet20").state_dict(prefix=NETWORK)
    arrays = {name: tensor.numpy() for name, tensor in state.items()}
    NetworkFile(tmp_path / "own.safetensors", "resnet20", 32, arrays, {}).write()
    photo, memory = tmp_path / "tree.png", ("--memory", tmp_path / "m.db")
    drawing("tree", 0).save(photo)
    own = (*memory, "--backbone", tmp_path / "own.safetensors")
    assert focal("teach", "tree", photo, *own).returncode == 0
    assert json.loads(focal("recognize", photo, "--json", *own).stdout)["label"] == "tree"
    assert "was made with resnet20" in refusal("recognize", photo, *memory)
