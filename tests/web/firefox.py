"""Driving the system's Firefox through its Marionette port. Playwright drives only its own build."""

import json
import socket
import subprocess
from contextlib import contextmanager

from tests.web.conftest import PATIENCE, wait_until

_PREFERENCES = {
    "marionette.port": 0,  # any free one
    "ui.prefersReducedMotion": 1,
    "intl.accept_languages": "en",
    "network.dns.disabled": True,
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}


class Firefox:
    """Each message is its length, a colon, and JSON. Looking for an element waits until it is there."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # the greeting
        self._send("NewSession")
        self._send("SetTimeouts", implicit=1000 * PATIENCE)
        self._send("SetWindowRect", width=1400, height=1000)

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def _send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert error is None, f"{command} {parameters}: {error['message']}"
        return result and result.get("value")

    def visit(self, url):
        self._send("Navigate", url=url)

    def find(self, selector):
        (element,) = self._send("FindElement", using="css selector", value=selector).values()
        return element

    def click(self, selector):
        self._send("ElementClick", id=self.find(selector))

    def type(self, selector, text):
        self._send("ElementSendKeys", id=self.find(selector), text=text)

    def text(self, selector):
        return self._send("GetElementText", id=self.find(selector))


@contextmanager
def firefox(program, profile):
    """With a new profile, and no traffic of its own."""
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    port = profile / "MarionetteActivePort"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: port.exists() and port.read_text().strip())
            with (
                socket.create_connection(("127.0.0.1", int(port.read_text())), 2 * PATIENCE) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()
