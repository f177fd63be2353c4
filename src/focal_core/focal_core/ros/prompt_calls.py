"""Calls for a person who is waiting: a missing node is an error at once, not after minutes."""

from typing import Any

from focal_core.errors import FocalError, SilenceError
from focal_core.ros.calls import ServiceCaller

_DISCOVERY_S = 2.0
_TIMEOUT_S = 120.0


class PromptCaller(ServiceCaller):
    """It also takes the replies of std_srvs, which have `success` in place of `error`."""

    def __call__(self, *, timeout_s: float = _TIMEOUT_S, **fields: Any) -> Any:
        if not self._client.wait_for_service(_DISCOVERY_S):
            raise SilenceError(f"no node offers {self._name}")
        request = self._kind.Request(**fields)
        reply = self._exchange(lambda: self._client.call_async(request), timeout_s)
        if hasattr(reply, "success") and not reply.success:
            raise FocalError(reply.message or f"{self._name} failed")
        if getattr(reply, "error", ""):
            raise FocalError(reply.error)
        return reply
