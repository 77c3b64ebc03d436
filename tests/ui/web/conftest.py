from functools import partial

import pytest

from tests.support import require
from tests.ui.web import app_host, chromium, support
from tests.ui.web.person import AXE, Person


@pytest.fixture(scope="module")
def browser():
    require(chromium.PATH and AXE.exists(), "Chromium, or no axe-core from npm")
    assert chromium.PATH
    with chromium.chromium(chromium.BRIEFLY) as launched:
        yield launched


@pytest.fixture
def serving(request):
    """The game's server, or the app as the test's parameter says."""
    if getattr(request, "param", "server") == "server":
        return support.serving
    request.getfixturevalue("browser")
    return partial(app_host.as_the_server_would, request.getfixturevalue("built_app"))


@pytest.fixture
def visit(browser):
    """A script's error, a breach of the content policy or a request elsewhere fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def arrive(server, size, path="/", key=None, motion="reduce", **more):
        contexts.append(context := browser.new_context(**size, reduced_motion=motion, **more))
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note)
        context.on("request", lambda r: server.address.rstrip("/") in r.url or faults.append(r))
        page = context.new_page()
        if isinstance(server, app_host.Host):
            server.open(page, path)
        else:
            page.goto(f"{server.address}/?key={key or server.key}")
            if path != "/":
                page.goto(server.page(path))
        return Person(page, size)

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []
