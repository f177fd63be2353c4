"""The SDF of the world, and of each round's table."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image

from focal_core.arrays import Picture
from focal_core.poses import yaw_of
from focal_sim import textures
from focal_sim.layout import Placed
from focal_sim.robot_model import gazebo_urdf
from focal_sim.room import TABLE_HEIGHT_M, TABLE_NEAR_M, TABLE_SIZE_M, WALL_M, WORLD

STEP_S = 0.02
CONTACTS_TOPIC = "/contacts"
SETTING = "setting"
"""The name of the model that holds a round's table, objects, walls and lights."""
_SURFACES = 24
_Part = tuple[Sequence[float], str, str]
"""A place (x, y, z and yaw), a geometry and a material."""


class World:
    """Writes Gazebo's files into a folder. Each mesh and texture is written when first used."""

    def __init__(self, folder: Path, random: np.random.Generator) -> None:
        self._folder = folder
        self._random = random
        self._meshes: dict[int, Path] = {}

    def write(self) -> Path:
        robot, world = self._folder / "pepper.urdf", self._folder / "world.sdf"
        robot.write_text(gazebo_urdf())
        # Without gravity the joints hold exactly, and objects need not settle.
        world.write_text(f"""<sdf version="1.9"><world name="{WORLD}">
          <gravity>0 0 0</gravity>
          <physics type="ignored"><max_step_size>{STEP_S}</max_step_size></physics>
          <plugin filename="gz-sim-physics-system" name="gz::sim::systems::Physics"/>
          <plugin filename="gz-sim-user-commands-system" name="gz::sim::systems::UserCommands"/>
          <plugin filename="gz-sim-scene-broadcaster-system"
                  name="gz::sim::systems::SceneBroadcaster"/>
          <plugin filename="gz-sim-contact-system" name="gz::sim::systems::Contact"/>
          <plugin filename="gz-sim-sensors-system" name="gz::sim::systems::Sensors">
            <render_engine>ogre2</render_engine>
          </plugin>
          <scene><ambient>0.55 0.55 0.55</ambient><background>0.7 0.7 0.7</background>
            <shadows>false</shadows><grid>false</grid></scene>
          <include><uri>{escape(str(robot))}</uri></include>
        </world></sdf>""")
        return world

    def setting(self, row: Sequence[Placed]) -> str:
        """The table with these objects, under new light and before a new backdrop."""
        depth_m, width_m, thickness_m = TABLE_SIZE_M
        middle_m, under_m = TABLE_NEAR_M + depth_m / 2, TABLE_HEIGHT_M - thickness_m
        top, wall, floor = map(self._surface, ("table", "wall", "floor"))
        solids: list[_Part] = [
            ((middle_m, 0, under_m + thickness_m / 2, 0), _box(*TABLE_SIZE_M), top)
        ]
        for x in (0.06 - depth_m / 2, depth_m / 2 - 0.06):
            for y in (0.06 - width_m / 2, width_m / 2 - 0.06):
                solids.append(((middle_m + x, y, under_m / 2, 0), _box(0.05, 0.05, under_m), top))
        for placed in row:
            pose = placed.object_to_world
            solids.append(((*pose[:3, 3], yaw_of(pose)), self._mesh(placed), ""))
        scenery: list[_Part] = [((0, 0, -0.01, 0), _box(2 * WALL_M, 2 * WALL_M, 0.02), floor)]
        for yaw in (0, math.pi / 2, -math.pi / 2):
            place = (WALL_M * math.cos(yaw), WALL_M * math.sin(yaw), 1.2, yaw)
            scenery.append((place, _box(0.02, 2 * WALL_M, 2.4), wall))
        visuals = "".join(_shape("visual", i, *part) for i, part in enumerate(solids + scenery))
        collisions = "".join(_shape("collision", i, *part[:2]) for i, part in enumerate(solids))
        watched = "".join(f"<collision>collision{i}</collision>" for i in range(len(solids)))
        return f"""<sdf version="1.9"><model name="{SETTING}"><static>true</static>
          <link name="link">{visuals}{collisions}{self._lights()}
            <sensor name="touch" type="contact">
              <contact>{watched}<topic>{CONTACTS_TOPIC}</topic></contact>
            </sensor>
          </link></model></sdf>"""

    def _mesh(self, placed: Placed) -> str:
        key = id(placed.thing)
        if key not in self._meshes:
            self._meshes[key] = placed.thing.export(self._folder, f"object{len(self._meshes)}")
        return f"<mesh><uri>{escape(str(self._meshes[key]))}</uri></mesh>"

    def _surface(self, kind: str) -> str:
        """One of a fixed number of materials, since Gazebo never frees a texture."""
        number = int(self._random.integers(_SURFACES))
        path = self._folder / f"{kind}{number}.png"
        if not path.exists():
            draw = textures.backdrop if kind == "wall" else textures.table_top
            picture: Picture = draw(np.random.default_rng(self._random.integers(2**32)))
            Image.fromarray(picture).save(path)
        return f"""<material><ambient>1 1 1 1</ambient><diffuse>1 1 1 1</diffuse><pbr><metal>
          <albedo_map>{escape(str(path))}</albedo_map>
          <metalness>0</metalness><roughness>1</roughness></metal></pbr></material>"""

    def _lights(self) -> str:
        random = self._random
        warmth, turn = random.uniform(-0.08, 0.18), random.uniform(-1.4, 1.4)
        key = random.uniform(0.45, 1.0) * np.array([1, 1 - warmth / 2, 1 - warmth]).clip(0, 1)
        lights = (
            (key, (math.cos(turn), math.sin(turn), -random.uniform(0.6, 2.0))),
            (np.full(3, random.uniform(0.15, 0.4)), (0.5, -math.copysign(1, turn), -0.3)),
        )
        return "".join(
            f"""<light name="light{i}" type="directional"><cast_shadows>false</cast_shadows>
              <diffuse>{_numbers(tint)} 1</diffuse><specular>0.1 0.1 0.1 1</specular>
              <direction>{_numbers(direction)}</direction></light>"""
            for i, (tint, direction) in enumerate(lights)
        )


def _box(*size_m: float) -> str:
    return f"<box><size>{_numbers(size_m)}</size></box>"


def _shape(tag: str, number: int, place: Sequence[float], geometry: str, material: str = "") -> str:
    pose = f"<pose>{_numbers(place[:3])} 0 0 {place[3]}</pose>"
    return f'<{tag} name="{tag}{number}">{pose}<geometry>{geometry}</geometry>{material}</{tag}>'


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.5f}" for value in values)
