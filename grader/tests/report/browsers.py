"""Headless Chromium and Firefox under Selenium, with what only one of them can do kept apart."""

import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.remote.command import Command

HEIGHT = 800


class Chromium(webdriver.Chrome):
    def __init__(self, profile: Path) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser")
        for flag in (
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            f"--user-data-dir={profile}",
        ):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        super().__init__(service=Service(shutil.which("chromedriver")), options=options)

    def set_width(self, width: int) -> None:
        metrics = {"width": width, "height": HEIGHT, "deviceScaleFactor": 1, "mobile": False}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def new_errors(self) -> list[object]:
        return self.get_log("browser")

    def print_on_a4(self) -> str:
        paper = {"paperWidth": 8.27, "paperHeight": 11.69}
        return self.execute_cdp_cmd("Page.printToPDF", paper)["data"]

    def read_clipboard(self) -> str:
        self.set_permissions("clipboard-read", "granted")
        return self.execute_script("return navigator.clipboard.readText()")


class Marionette:
    """Carries Selenium's commands to Firefox's own remote control: Debian has no geckodriver."""

    NAMES = {  # noqa: RUF012
        Command.NEW_SESSION: "WebDriver:NewSession",
        Command.GET: "WebDriver:Navigate",
        Command.GO_BACK: "WebDriver:Back",
        Command.REFRESH: "WebDriver:Refresh",
        Command.GET_TITLE: "WebDriver:GetTitle",
        Command.W3C_EXECUTE_SCRIPT: "WebDriver:ExecuteScript",
        Command.W3C_EXECUTE_SCRIPT_ASYNC: "WebDriver:ExecuteAsyncScript",
        Command.W3C_GET_ACTIVE_ELEMENT: "WebDriver:GetActiveElement",
        Command.CLICK_ELEMENT: "WebDriver:ElementClick",
        Command.SEND_KEYS_TO_ELEMENT: "WebDriver:ElementSendKeys",
        Command.SET_WINDOW_RECT: "WebDriver:SetWindowRect",
        Command.PRINT_PAGE: "WebDriver:Print",
        Command.SCREENSHOT: "WebDriver:TakeScreenshot",
    }

    def __init__(self, port: int) -> None:
        with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()

    def receive(self) -> object:
        length = b""
        while (byte := self.stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self.stream.read(int(length)))

    def execute(self, command: str, parameters: dict | None) -> dict:
        starting = command == Command.NEW_SESSION
        message = json.dumps([0, 1, self.NAMES[command], {} if starting else parameters or {}])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise WebDriverException(f"{error['error']}: {error['message']}")
        return {"value": result.get("value", result)}


class Firefox(webdriver.Remote):
    PREFERENCES = {  # noqa: RUF012
        "marionette.port": 0,
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "dom.events.testing.asyncClipboard": True,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }

    def __init__(self, profile: Path) -> None:
        (profile / "chrome").mkdir(parents=True)
        # Its toolbars would keep the window wider than a phone.
        style = ":root { min-width: 0 !important } #navigator-toolbox { display: none }"
        (profile / "chrome/userChrome.css").write_text(style)
        lines = [f'user_pref("{key}", {json.dumps(to)});' for key, to in self.PREFERENCES.items()]
        (profile / "user.js").write_text("\n".join(lines))
        program = shutil.which("firefox-esr") or "firefox"
        with (profile / "log").open("w") as log:
            self.process = subprocess.Popen(
                [program, "--headless", "--offline", "--marionette", "--profile", profile],
                stdout=log,
                stderr=log,
                env={**os.environ, "HOME": str(profile)},
            )
        self.log = (profile / "log").open(errors="replace")
        try:
            port = self.await_port(profile / "MarionetteActivePort")
            super().__init__(Marionette(port), options=webdriver.FirefoxOptions())
        except BaseException:
            self.quit()
            raise
        self._is_remote = False  # typed text is never a file to upload

    def await_port(self, path: Path) -> int:
        deadline = time.monotonic() + 120
        while not (path.exists() and path.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read()
            time.sleep(0.1)
        return int(path.read_text())

    def quit(self) -> None:
        self.process.terminate()
        self.process.wait()
        self.log.close()

    def set_width(self, width: int) -> None:
        self.set_window_size(width, HEIGHT)

    def new_errors(self) -> list[object]:
        return [line for line in self.log if line.startswith("JavaScript error: file:")]

    def print_on_a4(self) -> str:
        paper = PrintOptions()
        paper.page_width, paper.page_height = 21, 29.7
        return self.print_page(paper)

    def read_clipboard(self) -> str:
        return self.execute_script("return navigator.clipboard.readText()")
