"""The latest of everything that the page shows, streamed to each open browser."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

_HEARTBEAT_S = 5.0
"""A page that hears nothing for several of these knows that its link is dead."""


class Board:
    """A slow browser skips to the latest state, so nothing piles up for it."""

    def __init__(self) -> None:
        self._posted: dict[str, str] = {}
        self._wakers: set[Callable[[], object]] = set()
        self._closed = False

    @property
    def is_watched(self) -> bool:
        return bool(self._wakers)

    def post(self, name: str, value: object) -> None:
        """From any thread."""
        text = json.dumps(value)
        if self._posted.get(name) != text:
            self._posted[name] = text
            self._wake()

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def events(self) -> AsyncIterator[str]:
        """Server-sent events: all that is posted now, and then each change."""
        changed, sent = asyncio.Event(), dict[str, str]()
        waker = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        self._wakers.add(waker)
        try:
            while not self._closed:
                changed.clear()
                posted = self._posted.copy()
                news = (f'"{name}": {text}' for name, text in posted.items() - sent.items())
                yield f"data: {{{', '.join(news)}}}\n\n"
                sent = posted
                with suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_S)
        finally:
            self._wakers.discard(waker)

    def _wake(self) -> None:
        for waker in self._wakers.copy():
            waker()
