"""The shape of every Focal node: callbacks on a background thread, the work on the main one."""

import logging
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, TypeVar

import rclpy
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import Empty

from focal_core.errors import CancelledError, FocalError, InputError
from focal_core.ros.diagnostics import Diagnostics
from focal_core.settings import Settings, fields_of, read_settings

Result = TypeVar("Result")
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_RESULT_KEPT_S = 10
"""A sweep's result has megabytes, and rclpy would keep each for a quarter of an hour."""
log = logging.getLogger(__name__)


def life_sign(name: str) -> str:
    """A hidden topic whose publisher tells a server from the one that a restart puts there."""
    return f"{name}/_server"


class Jobs:
    """Hands requests from the executor to the main thread, without blocking the executor."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._queue: queue.Queue[tuple[Callable[[], Any], Any]] = queue.Queue()

    async def submit(self, work: Callable[[], Result]) -> Result:
        done = rclpy.Future()
        self._queue.put((work, done))
        return await done

    def wake(self) -> None:
        """End the main thread's wait for a job."""
        self._queue.put((lambda: None, rclpy.Future()))

    def run_next(self, timeout_s: float) -> bool:
        """Do the next job. Returns whether one came in time."""
        try:
            work, done = self._queue.get(timeout=timeout_s)
        except queue.Empty:
            return False
        done.set_result(work())
        self._node.executor.wake()
        return True


class FocalNode(Node):
    """A node whose services and actions run one at a time on the main thread.

    Their replies have an `error` field, which carries the text of a FocalError.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.jobs = Jobs(self)
        self.served = ReentrantCallbackGroup()
        self.busy = threading.Lock()
        """Held while a goal runs, or other work that goals must not interrupt."""
        self.diagnostics = Diagnostics(self, self.facts)

    def facts(self) -> Mapping[str, object]:
        """What /diagnostics shows of this node. It is called on the executor's thread."""
        return {}

    @contextmanager
    def diagnosed(self, task: str, *, fatal: bool = True) -> Iterator[None]:
        """Show on /diagnostics how this task ends. Unless `fatal`, its error is only logged."""
        try:
            yield
        except FocalError as error:
            if not isinstance(error, CancelledError | InputError):
                self.diagnostics.note(task, str(error))
            if fatal:
                raise
            log.error("%s", error)
        else:
            self.diagnostics.note(task)

    def declare_settings(self, kind: type[Settings]) -> Settings:
        given = {
            name: parameter.value
            for name, parameter in self._parameter_overrides.items()
            if not self.has_parameter(name)
        }
        settings = read_settings(kind, given)
        for name, field in fields_of(kind).items():
            descriptor = _descriptor(field)
            self.declare_parameter(name, getattr(settings, name), descriptor, ignore_override=True)
        return settings

    def serve(self, kind: Any, name: str, respond: Callable[[Any], Any]) -> None:
        def reply(request: Any) -> Any:
            try:
                with self.diagnosed(name):
                    return respond(request)
            except FocalError as error:
                return kind.Response(error=str(error))

        async def callback(request: Any, _: Any) -> Any:
            return await self.jobs.submit(lambda: reply(request))

        self.create_publisher(Empty, life_sign(name), 1)
        self.create_service(kind, name, callback, callback_group=self.served)

    def serve_action(self, kind: Any, name: str, act: Callable[[Any], Any]) -> None:
        """Serve an action; `act` gets the goal's handle. A goal is refused while another runs."""

        def accept(_: Any) -> Any:
            return GoalResponse.ACCEPT if self.busy.acquire(blocking=False) else GoalResponse.REJECT

        def finish(goal: Any) -> Any:
            try:
                with self.diagnosed(name):
                    result = act(goal)
                goal.succeed()
            except FocalError as error:
                result = kind.Result(error=str(error))
                goal.canceled() if goal.is_cancel_requested else goal.abort()
            self.busy.release()
            return result

        async def execute(goal: Any) -> Any:
            return await self.jobs.submit(lambda: finish(goal))

        self.create_publisher(Empty, life_sign(name), 1)
        ActionServer(
            self,
            kind,
            name,
            execute,
            goal_callback=accept,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=self.served,
            result_timeout=_RESULT_KEPT_S,
        )

    def between_callbacks(self, work: Callable[[], Result]) -> Result:
        """Run on the executor's thread, for what rclpy cannot safely do from another."""
        done: Future[Result] = Future()
        self.executor.create_task(lambda: done.set_result(work()))
        return done.result(timeout=10)

    def run(self) -> None:
        """The main thread's work. The node exits when this returns."""
        while True:
            self.jobs.run_next(timeout_s=1.0)


def _descriptor(field: Any) -> Any:
    descriptor = ParameterDescriptor(
        description=field.metadata["description"],
        additional_constraints=" or ".join(filter(None, field.metadata["choices"])),
        read_only=True,
    )
    if limits := field.metadata["limits"]:
        low, high = map(type(field.default), limits)
        if isinstance(low, float):
            descriptor.floating_point_range = [FloatingPointRange(from_value=low, to_value=high)]
        else:
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=high)]
    return descriptor


class _RosLog(logging.Handler):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._logger = rclpy.logging.get_logger(name)

    def emit(self, record: logging.LogRecord) -> None:
        # rclpy allows each line of source one severity.
        if record.levelno >= logging.ERROR:
            self._logger.error(self.format(record))
        elif record.levelno >= logging.WARNING:
            self._logger.warning(self.format(record))
        elif record.levelno >= logging.INFO:
            self._logger.info(self.format(record))
        else:
            self._logger.debug(self.format(record))


def _interrupt(*_: Any) -> None:
    # A second signal must not cut short the clean-up that halts the robot.
    _ignore_stop_signals()
    raise KeyboardInterrupt


def _ignore_stop_signals() -> None:
    _on_stop_signals(lambda *_: None)


def _on_stop_signals(handle: Callable[..., object]) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, handle)


def run_node(name: str, make_node: Callable[[str], FocalNode]) -> NoReturn:
    """A node's main function. A FocalError ends it with one line and status 1."""
    # rclpy's own handlers would close the context before the node could halt the robot.
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    handler = _RosLog(name)
    for package in {"focal_core", make_node.__module__.partition(".")[0]}:
        logging.getLogger(package).addHandler(handler)
        logging.getLogger(package).setLevel(logging.DEBUG)  # ROS's own level decides.
    executor = SingleThreadedExecutor()
    spinning = threading.Event()
    status = 0

    def spin() -> None:
        nonlocal status
        try:
            while spinning.is_set():
                executor.spin_once(timeout_sec=1.0)
        except Exception:
            log.exception("a callback failed")
            status = 1
            signal.raise_signal(signal.SIGTERM)

    thread = threading.Thread(target=spin, daemon=True)
    try:
        # Nothing has moved yet, and a library that is loading would garble a KeyboardInterrupt.
        _on_stop_signals(lambda *_: os._exit(0))
        node = make_node(name)
        with suppress(KeyboardInterrupt):
            _on_stop_signals(_interrupt)
            executor.add_node(node)
            spinning.set()
            thread.start()
            node.run()
    except FocalError as error:
        log.error("%s", error)
        status = 1
    finally:
        _ignore_stop_signals()
        if thread.is_alive():
            spinning.clear()
            executor.wake()
            thread.join(timeout=2)
        rclpy.try_shutdown()
    sys.exit(status)
