"""When a frame was exposed, by our clock, if it was stamped by another."""

import math

_LEAST_PERIOD_NS = 10**6


class ExposureClock:
    """The quickest frame so far is taken to be `delay_s` old, and each other as much older as it
    was slower. So a frame that sat in a queue, or was sent again, is not mistaken for a new one.
    """

    def __init__(self, delay_s: float) -> None:
        self._delay_s = delay_s
        self._offset_s = math.inf
        self._last_stamp_ns = 0

    def exposed_at(self, stamp_ns: int, arrival_s: float) -> float:
        """Minus infinity for a frame that has come before."""
        if stamp_ns and stamp_ns == self._last_stamp_ns:
            return -math.inf
        # It has no stamp, or a mere count for one, or the camera's clock went back.
        if stamp_ns < self._last_stamp_ns + _LEAST_PERIOD_NS:
            self._offset_s = math.inf
        self._last_stamp_ns = stamp_ns
        self._offset_s = min(self._offset_s, arrival_s - stamp_ns / 1e9)
        return stamp_ns / 1e9 + self._offset_s - self._delay_s
