"""Pretrained weights: the one place that downloads them, and where they are found afterwards."""

from dataclasses import dataclass
from pathlib import Path

from focal_core.errors import ChoiceError, ModelError, first_line


@dataclass(frozen=True)
class _HubWeights:
    repository: str
    beside: tuple[str, ...] = ()
    """Other files that the model needs."""

    def path(self, *, download: bool) -> Path:
        # Even with local_files_only, hf_hub_download calls the hub, for its telemetry.
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        find = hf_hub_download if download else try_to_load_from_cache
        files = [find(self.repository, name) for name in ("model.safetensors", *self.beside)]
        if not all(isinstance(file, str) for file in files):
            raise FileNotFoundError(self.repository)
        return Path(str(files[0]))


@dataclass(frozen=True)
class _TorchvisionWeights:
    name: str

    def path(self, *, download: bool) -> Path:
        import torch
        from torchvision.models import get_weight

        weights = get_weight(self.name)
        if download:
            weights.get_state_dict(check_hash=True, weights_only=True)
        file = Path(torch.hub.get_dir(), "checkpoints", Path(weights.url).name)
        return file.resolve(strict=True)


MODELS: dict[str, _HubWeights | _TorchvisionWeights] = {
    "dinov2": _HubWeights("timm/vit_small_patch14_reg4_dinov2.lvd142m"),
    "resnet18": _HubWeights("timm/resnet18.tv_in1k"),
    "detr": _HubWeights("facebook/detr-resnet-50", ("config.json",)),
    "retinanet": _TorchvisionWeights("RetinaNet_ResNet50_FPN_Weights.COCO_V1"),
}


def weights_path(name: str) -> Path:
    """The file of a model that has been downloaded. Never touches the network."""
    try:
        return MODELS[name].path(download=False)
    except FileNotFoundError:
        raise ModelError(
            f"the model {name} is not on this machine; get it with: focal models download {name}"
        ) from None


def damaged(name: str, error: Exception) -> ModelError:
    return ModelError(
        f"the model file {weights_path(name).resolve()} is damaged ({first_line(error)}); "
        f"delete it and run: focal models download {name}"
    )


def download(name: str) -> Path:
    """Get a model, unless it is already here."""
    if name not in MODELS:
        raise ChoiceError("model", name, MODELS)
    try:
        return weights_path(name)
    except ModelError:
        pass
    try:
        return MODELS[name].path(download=True)
    except Exception as error:  # Each HTTP client has its own family of errors.
        raise ModelError(f"cannot download the model {name}: {first_line(error)}") from None
