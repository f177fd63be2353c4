"""Teaching and recognising from photos: the Python API, which the commands and the page use."""

import os
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

from focal_core.errors import ChoiceError, InputError
from focal_core.labels import clean_label
from focal_core.limits import check_views
from focal_core.photos import Photo, picture_of
from focal_learner.knowledge import Knowledge
from focal_learner.lesson import Lesson
from focal_learner.memory import Memory
from focal_learner.memory_export import export_memory
from focal_learner.method import Recognition, Views
from focal_learner.profiles import PROFILES
from focal_perception.embedder import Embedder


class Learner:
    """A memory and the network that sees for it. Use one from one thread at a time.

    A photo is a path, an open binary file, a Pillow image, or an RGB array of 8 bits.
    `backbone` is the file of a network that `focal fscil` trained.
    """

    def __init__(
        self,
        memory: str | os.PathLike[str] | None = None,
        *,
        profile: str = "default",
        backbone: str | os.PathLike[str] | None = None,
    ) -> None:
        if profile not in PROFILES:
            raise ChoiceError("profile", profile, PROFILES)
        self._profile = PROFILES[profile].seeing_with(backbone)
        self.memory: Memory = self._profile.memory(None if memory is None else Path(memory))
        """For seeing and correcting what was learned."""

    def teach(self, name: str, *photos: Photo) -> Lesson:
        """Make one lesson from photos of one object."""
        label = clean_label(name)
        return self.current_knowledge().teach([(label, self.views_of(photos))])[0]

    def recognize(self, *photos: Photo) -> Recognition:
        """Name the one object that the photos show."""
        return self.current_knowledge().method.recognise(self.views_of(photos))

    def export(self, folder: str | os.PathLike[str]) -> int:
        """Write `lessons.csv` and `thumbnails/`. Returns the number of lessons."""
        return export_memory(self.memory, Path(folder).expanduser())

    def prepare(self) -> None:
        """Load the network and create the memory now, so that neither can fail a lesson."""
        _ = self.embedder
        self.memory.claim()

    def current_knowledge(self) -> Knowledge:
        """With all that any process has changed in the memory."""
        self._knowledge.catch_up()
        return self._knowledge

    def views_of(self, photos: Sequence[Photo]) -> Views:
        check_views(len(photos))
        pictures = map(picture_of, photos)
        first = next(pictures, None)
        if first is None:
            raise InputError("give at least one photo")
        return Views(self.embedder.embed(chain([first], pictures)), (first,))

    @cached_property
    def embedder(self) -> Embedder:
        return self._profile.embedder()

    @cached_property
    def _knowledge(self) -> Knowledge:
        return Knowledge(self._profile.method, self.memory)
