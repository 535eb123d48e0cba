import re

import pytest

PAGES = ["report.html", "hostile/report.html", "wide/report.html", "tiny/report.html"]
PHONE, DESKTOP, A4_TEXT = 360, 1280, 688
SCROLLING = """() => [document.documentElement, ...document.querySelectorAll('.scroll')]
    .filter(element => element.scrollWidth > element.clientWidth).map(element => element.innerText)"""


@pytest.fixture
def open_page(browser):
    """Opens a file with no network. The page must ask for nothing else, log nothing and raise no dialog."""
    context, events = browser.new_context(offline=True), []

    def opened(path, width=DESKTOP):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happened: events.append(happened))
        page.on("request", lambda request: request.is_navigation_request() or events.append(request))
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert events == []


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_and_does_not_scroll_sideways(study, open_page, name, width):
    page = open_page(study / name, width)
    assert page.evaluate(SCROLLING) == []
    images = page.evaluate("[...document.images].map(image => [image.naturalWidth, image.alt])")
    assert images or name == "report.html"
    assert all(natural_width > 100 and len(alt) > 20 for natural_width, alt in images)
    assert page.evaluate(
        """[...document.querySelectorAll('a[href^="#"]')].every(link => document.querySelector(link.hash))"""
    )


@pytest.mark.parametrize("name", PAGES)
def test_a_page_prints_whole_on_a_few_sheets(study, open_page, name):
    page = open_page(study / name, A4_TEXT)
    page.emulate_media(media="print")
    assert page.evaluate(SCROLLING) == []
    assert page.evaluate("[...document.querySelectorAll('table')].every(table => table.checkVisibility())")
    assert 1 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 9


def test_names_that_hold_markup_stay_text(study, open_page, hostile_names):
    target, columns, labels = hostile_names
    page = open_page(study / "hostile/report.html")
    text = page.inner_text("body")
    assert all(name in text for name in (target, *columns, *labels))
    assert f"'{columns[1]}" not in page.inner_text("table:has-text('Scaled weight')")
    assert page.title() == f"Predicting {target}"
    assert page.locator("script, h1 b, img:not([src^='data:'])").count() == 0


def test_the_front_page_leads_to_every_report(study, open_page):
    page = open_page(study / "report.html")
    addresses = page.evaluate("[...document.links].map(link => link.href)")
    assert addresses == [(study / name).as_uri() for name in PAGES[1:]]
