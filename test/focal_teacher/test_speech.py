import shutil
import wave

import numpy as np
import pytest

from focal_teacher.speech import SpeechError, speak, synthesise, without_markup
from focal_teacher.terminal import as_text

needs_engine = pytest.mark.skipif(
    not shutil.which("espeak-ng"), reason="espeak-ng is not installed"
)


@needs_engine
def test_one_sentence_after_another_becomes_sound(tmp_path):
    frames = []
    for number, text in enumerate(["Mug.", "What is this? My guess is a coffee mug."]):
        synthesise(text, tmp_path / f"{number}.wav")
        with wave.open(str(tmp_path / f"{number}.wav")) as sound:
            frames.append(sound.getnframes())
    assert 0 < 2 * frames[0] < frames[1]


def test_no_sound_and_a_hang_are_each_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SpeechError, match=r"no sound|no speech engine"):
        speak("What is this?")
    with pytest.raises(SpeechError, match="did not finish"):
        synthesise("What is this?", tmp_path / "a.wav", timeout_s=0.001)


def test_a_name_cannot_command_peppers_voice():
    assert without_markup(r"\rspd=50\ ^run(wave) mug").split() == ["rspd=50", "run(wave)", "mug"]


def test_pictures_fit_the_terminal():
    lines = as_text([np.full((50, 50, 3), 200, np.uint8)] * 3, 60).split("\n")
    assert len(lines) == 9 and all(40 < len(line) <= 60 for line in lines)
    assert lines[0].spans[0].style.color.triplet == (200, 200, 200)
