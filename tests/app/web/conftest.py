from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.serving import TOKEN, chromium, served

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a view of the page on a corpus. No script may fail, and nothing else may be loaded."""

    @contextmanager
    def opened(corpus, view, token=TOKEN):
        size = {"viewport": {"width": 1400, "height": 900}, "device_scale_factor": 2}
        with served(corpus) as client, browser.new_context(**size) as context:
            page, faults = context.new_page(), []
            page.set_default_timeout(60_000)
            page.on("pageerror", faults.append)
            page.on(
                "console", lambda said: "Content Security" in said.text and faults.append(said.text)
            )
            own = (None, client.base_url.port)
            page.on(
                "request", lambda sent: urlsplit(sent.url).port in own or faults.append(sent.url)
            )
            page.goto(f"{client.base_url}/{f'?token={token}' if token else ''}#{view}")
            yield page
            assert not faults

    with ExitStack() as stack:
        yield lambda *given, **options: stack.enter_context(opened(*given, **options))
