import pytest

from tests.explorer import running


@pytest.fixture(scope="package")
def url():
    """The address of the one explorer that these tests share."""
    pytest.importorskip("starlette", reason="the explorer needs Starlette")
    pytest.importorskip("uvicorn", reason="the explorer needs uvicorn")
    with running.explorer() as (_, address):
        yield address


@pytest.fixture(scope="package")
def browser():
    pytest.importorskip("playwright", reason="the browser tests need Playwright")
    if running.CHROMIUM is None:
        pytest.skip("there is no Chromium on PATH")
    with running.chromium() as chromium:
        yield chromium


@pytest.fixture
def new_page(browser):
    """Makes a page, and fails the test if anything on it logs an error."""
    errors, pages = [], []

    def new_page(**settings):
        page = browser.new_page(**{"viewport": {"width": 1280, "height": 720}, **settings})
        page.set_default_timeout(300_000)  # any scene may wait for the kernels to compile
        page.on("console", lambda entry: entry.type == "error" and errors.append(entry.text))
        page.on("pageerror", lambda error: errors.append(error))
        pages.append(page)
        return page

    yield new_page
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
