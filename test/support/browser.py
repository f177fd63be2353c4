"""Real Chromium, and a page that reports whatever goes wrong in it."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE, DESK = {"width": 390, "height": 844}, {"width": 1280, "height": 900}
AWKWARD_NAMES = ("<img src=x onerror=alert(1)>", "=1+1", "../x", "\\rspd=50\\", "马克杯")
expect.set_options(timeout=60_000)


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def visiting(browser, address, viewport=DESK):
    """No script may fail or open an alert, and nothing may be fetched from elsewhere."""
    faults, origin = [], "/".join(address.split("/")[:3])
    with browser.new_context(viewport=viewport) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda x: x.url.startswith((origin, "data:")) or faults.append(x.url))
        page.goto(address)
        yield page
    assert not faults


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def tiles(page):
    return page.locator("#classes strong")
