"""The objects that can stand on the simulated table."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import trimesh

from focal_core.arrays import Array
from focal_core.errors import InputError, first_line
from focal_core.folders import objects_in
from focal_core.photos import read_photo

_SIZES_M = (0.01, 0.5)
_MAX_FILE_BYTES = 100 * 2**20


@dataclass(frozen=True, eq=False)
class SimObject:
    """An object, centred over the origin and resting on z = 0."""

    label: str
    name: str
    mesh: trimesh.Trimesh

    @classmethod
    def resting(cls, label: str, name: str, mesh: trimesh.Trimesh) -> "SimObject":
        low, high = mesh.bounds
        mesh.apply_translation(-np.append((low[:2] + high[:2]) / 2, low[2]))
        return cls(label, name, mesh)

    @property
    def vertices(self) -> Array:
        return np.asarray(self.mesh.vertices)

    def export(self, folder: Path, stem: str) -> Path:
        """Write an OBJ file for Gazebo, which caches textures by name: `stem` must be unique."""
        material = self.mesh.visual.material
        material.name = stem
        text, files = trimesh.exchange.obj.export_obj(
            self.mesh, include_normals=True, return_texture=True, mtl_name=f"{stem}.mtl"
        )
        for name, content in {**files, f"{stem}.obj": text.encode()}.items():
            (folder / name).write_bytes(content)
        return folder / f"{stem}.obj"


def load_objects(root: Path) -> list[SimObject]:
    """The meshes `root/<class>/<object>/<object>.obj`, in metres with z up."""
    objects = []
    for found in objects_in(root, {".obj"}, kind="OBJ mesh"):
        own = [file for file in found.files if file.stem == found.path.name]
        if not own and len(found.files) > 1:
            raise InputError(f"{found.path} holds several meshes, none named after the folder")
        file = (own or found.files)[0]
        name = found.path.name if found.path.is_dir() else file.stem
        objects.append(SimObject.resting(found.label, name, _read_mesh(file)))
    return objects


def _read_mesh(path: Path) -> trimesh.Trimesh:
    resolver = _Neighbours(path)
    try:
        if path.stat().st_size > _MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {_MAX_FILE_BYTES >> 20} MB")
        text = io.StringIO(path.read_text("utf-8-sig", errors="replace"))
        mesh = trimesh.load_mesh(text, file_type="obj", resolver=resolver, process=False)
    except Exception as error:  # The parser lets any error through.
        raise InputError(f"cannot read the mesh {path}: {first_line(error)}") from None
    if resolver.problem:
        raise InputError(f"cannot read the mesh {path}: {resolver.problem}")
    if not len(mesh.faces) or not np.isfinite(mesh.vertices).all():
        raise InputError(f"cannot read the mesh {path}: it has no valid faces")
    if not _SIZES_M[0] <= mesh.extents.max() <= _SIZES_M[1]:
        raise InputError(
            f"the mesh {path} is {mesh.extents.max():.3g} m long; an object is "
            f"{_SIZES_M[0]} to {_SIZES_M[1]} m, and meshes are in metres"
        )
    if mesh.visual.kind != "texture":
        plain = trimesh.visual.material.SimpleMaterial(diffuse=mesh.visual.main_color)
        mesh.visual = trimesh.visual.TextureVisuals(np.zeros((len(mesh.vertices), 2)), plain)
    return mesh


class _Neighbours(trimesh.resolvers.FilePathResolver):
    """Notes a material or texture that cannot be read, which trimesh would pass over."""

    problem = ""

    def get(self, name: str) -> bytes:
        name = name.strip().replace("\\", "/")
        try:
            if not name.lower().endswith(".mtl"):
                read_photo(Path(self.parent, name))
            return super().get(name)
        except (OSError, ValueError, InputError) as error:
            self.problem = f"{name}: {first_line(error)}"
            raise
