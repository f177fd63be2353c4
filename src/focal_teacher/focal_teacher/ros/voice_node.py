"""The voice node: speaks what the learner says. A round never waits for it."""

import logging
import queue
from dataclasses import dataclass

from std_msgs.msg import String

from focal_core.ros.node import FocalNode, run_node
from focal_core.settings import setting
from focal_teacher.speech import SpeechError, speak, without_markup

log = logging.getLogger(__name__)
_MOST_WAITING = 2


@dataclass(frozen=True)
class VoiceSettings:
    voice: str = setting("computer", "Whose loudspeaker to use", choices=("computer", "pepper"))


class VoiceNode(FocalNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._settings = self.declare_settings(VoiceSettings)
        self._texts: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._pepper = self.create_publisher(String, "speech", 10)
        self.create_subscription(String, "focal/say", lambda said: self._texts.put(said.data), 10)

    def run(self) -> None:
        told = False
        while True:
            try:
                text = self._texts.get(timeout=1.0)
                # Speech is slower than a quick round, and must not lag tables behind.
                if self._texts.qsize() <= _MOST_WAITING:
                    self._say(text)
            except queue.Empty:
                continue
            except SpeechError as error:
                if not told:
                    log.warning("%s; questions are only printed", error)
                told = True

    def _say(self, text: str) -> None:
        if self._settings.voice == "pepper":
            self._pepper.publish(String(data=without_markup(text)))
        else:
            speak(text)


def main() -> None:
    run_node("voice", VoiceNode)
