"""Times the page in Chromium, with the real learner and page nodes and a large memory.

./run exec python test/time_page.py [LESSONS]
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import expect
from support.browser import chromium, press, visiting
from support.drawn_robot import drawn_robot
from support.ros import eventually

from focal_bringup.bench.workload import Workload
from focal_bringup.confinement import adopt, confined_environment, unused_port
from focal_bringup.node_spec import Graph, NodeSpec
from focal_bringup.ros.supervisor import started
from focal_core.ros.guest import spinning_node
from focal_learner.profiles import PROFILES
from focal_teacher.ros.robot_link import RobotLink

REPEATS = 5
# Resolves to the time of day at which the first frame that meets the condition is drawn.
DRAWN = """(async () => {{
  do await new Promise(requestAnimationFrame); while (!({}));
  return performance.timeOrigin + performance.now();
}})()"""
TAPPED = "(event) => window.tapped = performance.timeOrigin + event.timeStamp"
GALLERY = """document.querySelector('#classes img') && [...document.images].every(
  (image) => image.complete || image.getBoundingClientRect().top > innerHeight)"""


def time_of(page, act, condition):
    page.evaluate(f"window.drawn = {DRAWN.format(condition)}; onclick = {TAPPED}; 0")
    began_ms = 1000 * time.time()
    act()
    drawn_ms = page.evaluate("drawn")
    return drawn_ms - max(began_ms, page.evaluate("window.tapped ?? 0"))


def measure(browser, address, robot, link):
    with visiting(browser, address) as page:
        for number in range(1 + REPEATS):
            if number:
                page.goto("about:blank")
                time.sleep(1)  # for the window to finish starting
                page.goto(address)
            ms = page.evaluate(DRAWN.format(GALLERY)) - page.evaluate("performance.timeOrigin")
            yield "open the page" if number else "open it while Chromium starts", ms
        for number in range(2 * REPEATS):
            name = "target" if number < 2 * REPEATS - 1 else "chessboard"
            robot.set_table(name)
            press(page, "Look at the table")
            expect(page.locator("#question")).to_be_visible()
            page.fill("#name", name)
            question = eventually(lambda: link.question)
            what, act = [
                ("answer on the page", lambda: press(page, "Teach")),
                ("answer elsewhere", lambda q=question, n=name: link.answer(q.id, n)),
            ][number % 2]
            before = page.inner_text("#totals")
            shown = f"question.hidden && !latest.hidden && totals.innerText != '{before}'"
            yield what, time_of(page, act, shown)
            expect(page.locator(".box")).to_contain_text(name)
        expect(page.locator("#start")).to_be_visible()
        undo, gone = page.locator("#undo"), "!boxes.innerText.includes('chessboard')"
        yield "undo, until the robot's own answers change", time_of(page, undo.click, gone)


def main(count=2400):
    adopt(confined_environment())
    load, times = os.getloadavg()[0], {}
    with tempfile.TemporaryDirectory() as folder:
        path, port = Workload(PROFILES["default"], Path(folder), count).memory(), unused_port()
        nodes = [
            NodeSpec("focal_learner", "learner", {"memory": str(path), "ask": "all"}),
            NodeSpec("focal_teacher", "page", {"page_port": port, "start_rounds": True}),
        ]
        with (
            started(Graph(nodes)),
            spinning_node() as node,
            drawn_robot(node) as robot,
            chromium() as browser,
        ):
            link = RobotLink(node)
            eventually(lambda: link.status.labels)
            for what, ms in measure(browser, f"http://127.0.0.1:{port}/", robot, link):
                times.setdefault(what, []).append(ms)
    print(f"{count} lessons; load average {load:.1f} before")
    for what, each in times.items():
        print(f"{what}: median {np.median(each):.0f} ms, longest {max(each):.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
