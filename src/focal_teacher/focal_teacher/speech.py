"""Turning text into sound: on this computer with pyttsx3, or on Pepper."""

import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from focal_core.errors import FocalError

_TIMEOUT_S = 60.0


class SpeechError(FocalError):
    """No speech engine, no sound card, or one that hangs."""


def without_markup(text: str) -> str:
    r"""Pepper obeys tags such as \rspd=50\ and ^start(...); a name must only be spoken."""
    return re.sub(r"[\\^<>]", " ", text)


def synthesise(text: str, wave: Path, *, timeout_s: float = _TIMEOUT_S) -> None:
    """pyttsx3 can hang after its first sentence, so each gets a process of its own."""
    cure = "no speech engine; install espeak-ng"
    _run([sys.executable, "-m", __name__, str(wave)], text, timeout_s, cure)
    if not wave.exists():
        raise SpeechError(cure)


def speak(text: str) -> None:
    # pyttsx3's own `say` hides a missing player or sound card.
    with tempfile.TemporaryDirectory(prefix="focal-") as folder:
        wave = Path(folder, "speech.wav")
        synthesise(text, wave)
        cure = "no sound; it needs a sound card and aplay, from alsa-utils"
        _run(["aplay", "--quiet", str(wave)], "", _TIMEOUT_S, cure)


def _run(command: list[str], text: str, timeout_s: float, cure: str) -> None:
    try:
        subprocess.run(
            command, input=text.encode(), capture_output=True, timeout=timeout_s, check=True
        )
    except subprocess.TimeoutExpired:
        raise SpeechError(f"speech did not finish in {timeout_s:g} s") from None
    except (OSError, subprocess.CalledProcessError):
        raise SpeechError(cure) from None


def _save_standard_input(wave: str) -> None:
    import pyttsx3

    engine, saved = pyttsx3.init(), threading.Event()
    engine.connect("finished-utterance", lambda **_: saved.set())
    engine.save_to_file(sys.stdin.buffer.read().decode(), wave)
    engine.runAndWait()
    # With espeak that returns early, and on a busy machine the file is not yet written.
    saved.wait()


if __name__ == "__main__":
    _save_standard_input(sys.argv[1])
