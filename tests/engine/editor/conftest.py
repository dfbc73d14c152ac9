import pytest

from driver import Browser
from lifelab import formats


@pytest.fixture
def browser():
    browser = Browser()
    yield browser
    browser.close()


@pytest.fixture
def new_tab(browser):
    return browser.open


@pytest.fixture
def glider(new_tab):
    """A tab that a link has opened on a glider, with its corner at (0, 0), at 32 pixels a cell."""
    tab = new_tab("rle=bo$2bo$3o!")
    tab.do("fit")
    return tab


@pytest.fixture
def blank(new_tab):
    """A first visit, after Clear."""
    tab = new_tab()
    tab.do("clear")
    return tab


@pytest.fixture
def cells_of():
    return lambda text, x=0, y=0: {(x + i, y + j) for i, j, _ in formats.read(text).tree.cells()}
