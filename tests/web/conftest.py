"""The page that `.ci/web` built, served from a sub-folder to Chromium with and without WebGPU."""

import functools
import http.server
import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

TARGET = Path(__file__).parents[2] / "target"
SWIFTSHADER = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"]
# Each of these stands before the worker's own code.
# The first device is destroyed after some submissions.
LOSE_DEVICE = """
let submissions = 0;
const requestDevice = GPUAdapter.prototype.requestDevice;
GPUAdapter.prototype.requestDevice = async function (descriptor) {
  const device = await requestDevice.call(this, descriptor);
  const submit = device.queue.submit.bind(device.queue);
  device.queue.submit = (work) => (++submissions === 13 && device.destroy(), submit(work));
  return device;
};
"""
# The adapter has a card's name, and all work seems to take a hundred times as long. The clock stops
# while the signal's delay is probed, since a long delay would rightly earn the GPU long portions.
POSE_AS_CARD = """
const info = { vendor: "some", architecture: "card", description: "", isFallbackAdapter: false };
Object.defineProperty(GPUAdapter.prototype, "info", { value: info });
const now = performance.now.bind(performance);
let [skipped, stoppedAt] = [0, undefined];
performance.now = () => 100 * ((stoppedAt ?? now()) - skipped);
const { createCommandEncoder } = GPUDevice.prototype;
GPUDevice.prototype.createCommandEncoder = function (descriptor) {
  if (descriptor.label === "probe") stoppedAt = now();
  return createCommandEncoder.call(this, descriptor);
};
const { unmap } = GPUBuffer.prototype;
GPUBuffer.prototype.unmap = function () {
  unmap.call(this);
  if (stoppedAt) [skipped, stoppedAt] = [skipped + now() - stoppedAt, undefined];
};
const post = self.postMessage.bind(self);
self.postMessage = (reply) => (reply.value?.onGpu && console.log(reply.value.onGpu), post(reply));
"""
# As in Firefox: some limits are unknown and refused, and a buffer is mapped only on a timer.
POSE_AS_FIREFOX = """
for (const name of Object.keys(GPUSupportedLimits.prototype)) {
  if (/In(Vertex|Fragment)Stage/.test(name)) delete GPUSupportedLimits.prototype[name];
}
const requestAnyDevice = GPUAdapter.prototype.requestDevice;
GPUAdapter.prototype.requestDevice = async function (descriptor) {
  const unknown = Object.keys(descriptor.requiredLimits).find((name) => !(name in this.limits));
  if (unknown) throw new DOMException(`unknown limit ${unknown}`, "OperationError");
  return requestAnyDevice.call(this, descriptor);
};
const mapAsync = GPUBuffer.prototype.mapAsync;
GPUBuffer.prototype.mapAsync = async function (...values) {
  await mapAsync.apply(this, values);
  await new Promise((resolve) => setTimeout(resolve, 100 - (Date.now() % 100)));
};
"""
REFUSE_FIRST_DEVICE = """
const requestLaterDevice = GPUAdapter.prototype.requestDevice;
let requests = 0;
GPUAdapter.prototype.requestDevice = function (descriptor) {
  if (requests++) return requestLaterDevice.call(this, descriptor);
  return Promise.reject(new DOMException("device lost", "OperationError"));
};
"""
BLOCK_GPU = """
if (navigator.gpu) navigator.gpu.requestAdapter = () => Promise.reject(new DOMException("blocked"));
"""
PRELUDES = {
    "loses_device": LOSE_DEVICE,
    "poses_as_card": POSE_AS_CARD,
    "poses_as_firefox": POSE_AS_FIREFOX,
    "refuses_first_device": REFUSE_FIRST_DEVICE,
    "blocks_gpu": BLOCK_GPU,
}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL = "#board=2,2/4,0&depth=5"

PATIENCE = 1000 * int(os.environ.get("TILEMAX_TEST_SECONDS", "240"))
expect.set_options(timeout=PATIENCE)


class Files(http.server.SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Many servers do not know WebAssembly's media type."""
        return super().guess_type(path).replace("wasm", "octet-stream")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address():
    handler = functools.partial(Files, directory=os.environ.get("TILEMAX_SITE", TARGET))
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

    def open_page(suffix="", gpu=False, holds_solver=None, **settings):
        prelude = "".join(code for name, code in PRELUDES.items() if settings.pop(name, False))
        context = browsers[gpu].new_context(**{"locale": "en-US", **settings})
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        if BLOCK_GPU in prelude:
            context.add_init_script(BLOCK_GPU)
        if prelude:
            code = prelude + (TARGET / "web/worker.js").read_text()
            script = {"body": code, "content_type": "text/javascript"}
            context.route("**/worker.js", lambda route: route.fulfill(**script))
        if holds_solver:
            context.route("**/*.wasm", holds_solver)
        page = context.new_page()
        page.goto(address + suffix)
        if not holds_solver:
            expect(page.locator("#status p, .failure")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(params=["wide-en", "wide-ko", "phone-en", "phone-ko"])
def visit_anyhow(visit, request):
    """The same, at each width and in each language."""
    width, language = request.param.split("-")
    return functools.partial(visit, locale=language, **(PHONE if width == "phone" else {}))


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


@pytest.fixture
def drop():
    """Drags a real file or folder onto the page."""

    def drag(page, path):
        session = page.context.new_cdp_session(page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ["dragEnter", "dragOver", "drop"]:
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 99, "data": data})

    return drag
