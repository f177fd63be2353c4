"""`focal serve` in real Chromium."""

import signal
from contextlib import ExitStack, contextmanager
from functools import partial
from subprocess import PIPE, Popen

from playwright.sync_api import expect
from support.browser import AWKWARD_NAMES, PHONE, chromium, press, tiles, visiting
from support.features import views_of
from support.pictures import drawing

from focal import Learner
from focal_bringup.confinement import unused_port


@contextmanager
def served(memory, port):
    command = ["focal", "serve", "--memory", memory, "--port", str(port)]
    # A test run in the background would pass on its deafness to Ctrl-C.
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with Popen(command, stdout=PIPE, stderr=PIPE, preexec_fn=hear) as server:
        try:
            yield server.stdout.readline().decode().split()[-1]
        finally:
            server.send_signal(signal.SIGINT)
        assert not server.stderr.read().strip() and server.wait() == 130


def upload(page, folder, kind, *names):
    for seed, name in enumerate(names):
        drawing(kind, seed).save(folder / name)
    page.set_input_files("#photos", [folder / name for name in names])


def test_photos_are_taught_and_the_page_outlives_a_restart(tmp_path):
    memory, port = tmp_path / "m.db", unused_port()
    with chromium() as browser, ExitStack() as server, ExitStack() as visit:
        page = visit.enter_context(visiting(browser, server.enter_context(served(memory, port))))
        expect(page.locator("#stop")).to_be_hidden()
        for name in (".DS_Store", "._a.jpg", "notes.txt", "cut.jpg"):
            (tmp_path / name).write_text("no picture")
        drawing("target", 5).save(tmp_path / "été 1.HEIC")
        clutter = [tmp_path / name for name in (".DS_Store", "._a.jpg", "notes.txt", "été 1.HEIC")]
        page.set_input_files("#photos", [*clutter, tmp_path / "cut.jpg"])
        expect(page.locator("#toast")).to_have_text("Cannot read cut.jpg: it is not a picture.")
        page.set_input_files("#photos", clutter)
        expect(page.locator("#toast")).to_have_text("Passed over: notes.txt.")
        page.fill("#name", " Target ")
        page.press("#name", "Enter")
        expect(page.locator("#latest")).to_contain_text("Learned target")

        upload(page, tmp_path, "target", "a.JPG", "b.webp")
        expect(page.locator("#question-text")).to_have_text("Is this a target?")
        page.fill("#name", "tagret")
        press(page, "Teach")
        expect(page.locator("#ask-back")).to_contain_text("Did you mean target?")
        press(page.locator("#ask-back"), "Yes, target")
        expect(page.locator("#record-text")).to_contain_text("1 right, 0 wrong, 1 without")
        assert Learner(memory).memory.classes() == {"target": 2}

        server.close()
        expect(page.locator("#offline")).to_be_visible()
        Learner(memory).memory.rename("target", "dartboard")
        server.enter_context(served(memory, port))
        expect(tiles(page)).to_have_text(["dartboard"])
        expect(page.locator("#offline")).to_be_hidden()
        press(page, "Undo")
        expect(page.locator("#totals")).to_have_text("1 class from 1 lesson")
        expect(page.locator("#undo")).to_be_hidden()


def test_names_stay_text_through_every_correction(tmp_path):
    learner = Learner(tmp_path / "m.db")
    knowledge = learner.current_knowledge()
    knowledge.teach((name, views_of(number, 0)) for number, name in enumerate(AWKWARD_NAMES))
    script, formula, path, speech, cup = AWKWARD_NAMES
    with (
        chromium() as browser,
        served(learner.memory.path, 0) as address,
        visiting(browser, address, PHONE) as page,
    ):
        expect(tiles(page)).to_have_text([cup, speech, path, formula, script])
        tiles(page).get_by_text(path).click()
        page.fill("#lessons input", script)
        press(page, "Relabel")
        expect(page.locator("#toast")).to_have_text(f"Lesson 3 is now {script}, not {path}.")

        tiles(page).get_by_text(script).click()
        expect(page.locator("#class-title")).to_have_text(script)
        press(page.locator("#lessons li").first, "Remove")
        press(page, "Really remove")
        expect(page.locator("#lessons li")).to_have_count(1)
        page.fill("#new-name", formula)
        press(page, "Rename")
        press(page, "Merge")
        expect(tiles(page)).to_have_text([cup, speech, formula])

        tiles(page).get_by_text(speech).click()
        press(page, "Forget")
        press(page, "Forget for good")
        expect(tiles(page)).to_have_text([cup, formula])
        assert not page.locator("img[src=x]").count()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert learner.memory.classes() == {formula: 2, cup: 1}
