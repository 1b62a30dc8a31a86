"""A real Firefox, through Marionette: Playwright drives only its own patched build."""

import subprocess
import time
from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("dom.events.testing.asyncClipboard", true);
user_pref("ui.primaryPointerCapabilities", 6);
"""
TIMEOUT = 8


@contextmanager
def running(program, profile):
    (profile / "user.js").write_text(PREFERENCES)
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + TIMEOUT
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start."
                time.sleep(0.1)
            driver = Marionette("127.0.0.1", port=int(port.read_text()))
            driver.start_session()
            driver.timeout.implicit = TIMEOUT
            yield Tab(driver)
            driver.delete_session()
        finally:
            process.terminate()


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url, width=1440):
        self.driver.set_window_rect(width=width, height=900)
        self.driver.navigate("about:blank")
        self.driver.navigate(url)
        self.until("document.documentElement.matches('.adiff-js')")

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", arguments, sandbox=None)

    def until(self, expression, *arguments):
        wait = Wait(self.driver, timeout=TIMEOUT)
        return wait.until(lambda _: self.evaluate(expression, *arguments), message=f"{expression} {arguments}")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.evaluate("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", self.find(selector))
        self.find(selector).click()

    def hover(self, selector):
        self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).pointer_move(
            0, 0, origin=self.find(selector)
        ).perform()

    def press(self, key):
        self.driver.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()

    def visible(self, selector):
        """The texts of the matches that are drawn."""
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.evaluate(f"{found}.filter(one => one.checkVisibility()).map(one => one.textContent)", selector)

    def wait_for(self, selector):
        self.until("document.querySelector(arguments[0])?.checkVisibility()", selector)
