"""Times the page in Chromium, with the real learner and page nodes and a large memory.

./run exec python test/time_page.py [LESSONS [CLASSES]]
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
from support.pictures import drawing
from support.ros import eventually

from focal_bringup.confinement import confined_environment, unused_port
from focal_bringup.node_spec import Graph, NodeSpec
from focal_bringup.ros.supervisor import started
from focal_core.photos import as_jpeg
from focal_core.poses import unit
from focal_core.ros.guest import spinning_node
from focal_learner.components import find_components
from focal_learner.lesson import Lesson
from focal_learner.method import Views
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


def fill_memory(path, count, classes):
    random, thumbnail = np.random.default_rng(0), np.asarray(drawing("tree", 0))
    centres = random.standard_normal((classes, 768))
    lessons = [
        Lesson(
            f"class {number % classes}",
            find_components(Views(unit(rows), with_glance=True)),
            as_jpeg(thumbnail, longest_side_px=96),
            guess="",
        )
        for number in range(count)
        for rows in [centres[number % classes] + 0.7 * random.standard_normal((8, 768))]
    ]
    PROFILES["default"].memory(path).add(lessons)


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


def main(count=2400, classes=100):
    os.environ.update({name: value for name, value in confined_environment().items() if value})
    load, times = os.getloadavg()[0], {}
    with tempfile.TemporaryDirectory() as folder:
        path, port = Path(folder, "m.db"), unused_port()
        fill_memory(path, count, classes)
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
    print(f"{count} lessons in {classes} classes; load average {load:.1f} before")
    for what, each in times.items():
        print(f"{what}: median {np.median(each):.0f} ms, longest {max(each):.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
