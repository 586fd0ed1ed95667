"""The page that `.ci/web` built, served from a sub-folder to Chromium with and without WebGPU."""

import functools
import http.server
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

TARGET = Path(__file__).parents[2] / "target"
SWIFTSHADER = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"]
# These two stand before the worker's own code. One destroys its device after some submissions.
LOSE_DEVICE = """
let submissions = 0;
const requestDevice = GPUAdapter.prototype.requestDevice;
GPUAdapter.prototype.requestDevice = async function (descriptor) {
  const device = await requestDevice.call(this, descriptor);
  const submit = device.queue.submit.bind(device.queue);
  device.queue.submit = (work) => (++submissions > 12 && device.destroy(), submit(work));
  return device;
};
"""
# The other gives its adapter a card's name, and makes the first work seem to take seconds.
POSE_AS_CARD = """
const info = { vendor: "some", architecture: "card", description: "", isFallbackAdapter: false };
Object.defineProperty(GPUAdapter.prototype, "info", { value: info });
let skew = 0;
const now = performance.now.bind(performance);
performance.now = () => now() + (skew = Math.min(skew + 1000, 20000));
"""

expect.set_options(timeout=240_000)


class Files(http.server.SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Many servers do not know WebAssembly's media type."""
        return super().guess_type(path).replace("wasm", "octet-stream")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address():
    handler = functools.partial(Files, directory=TARGET)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/web/"
        server.shutdown()


@pytest.fixture(scope="session")
def browsers():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        launch = functools.partial(playwright.chromium.launch, executable_path=chromium)
        yield {False: launch(args=["--disable-gpu"]), True: launch(args=SWIFTSHADER)}


@pytest.fixture
def visit(address, browsers):
    """Opens the page. No script may fail, and no request may leave its folder."""
    contexts, faults = [], []

    def open_page(suffix="", gpu=False, loses_device=False, poses_as_card=False, **settings):
        context = browsers[gpu].new_context(**{"locale": "en-US", **settings})
        contexts.append(context)
        context.set_default_timeout(240_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        if prelude := LOSE_DEVICE * loses_device + POSE_AS_CARD * poses_as_card:
            code = prelude + (TARGET / "web/worker.js").read_text()
            script = {"body": code, "content_type": "text/javascript"}
            context.route("**/worker.js", lambda route: route.fulfill(**script))
        page = context.new_page()
        page.goto(address + suffix)
        expect(page.locator("#status p, .failure")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def command(tmp_path):
    """Runs the command line in the test's folder, and returns what it prints."""

    def run(*arguments, stdin=""):
        words = [TARGET / "debug/tilemax", *map(str, arguments)]
        return subprocess.check_output(words, input=stdin, text=True, cwd=tmp_path)

    return run


@pytest.fixture
def save():
    """Clicks a button, and returns the path of what it downloads."""

    def click(page, button):
        with page.expect_download() as download:
            page.click(button)
        return download.value.path()

    return click
