import re

import pytest
from playwright.sync_api import sync_playwright

from firstfit.textbook.contents import FIRST_FIGURES, SECOND_FIGURES

FIGURES = [*FIRST_FIGURES, *SECOND_FIGURES]
PHONE, A4_TEXT, DESKTOP = 360, 688, 1280
TOO_WIDE = """selector => [...document.querySelectorAll(selector)]
    .filter(element => element.scrollWidth > element.clientWidth + 1).map(element => element.innerText)"""


@pytest.fixture(scope="module")
def page(chromium, default_run):
    """Opened with no network. It must ask for nothing else and log nothing."""
    with sync_playwright() as playwright:
        opened, events = playwright.chromium.launch(executable_path=chromium).new_page(offline=True), []
        for event in ("console", "pageerror"):
            opened.on(event, lambda happened: events.append(happened))
        opened.on("request", lambda request: request.is_navigation_request() or events.append(request))
        opened.goto((default_run / "report.html").as_uri())
        yield opened
    assert events == []


@pytest.mark.parametrize(("width", "media"), [(PHONE, "screen"), (A4_TEXT, "print"), (DESKTOP, "screen")])
def test_the_page_does_not_scroll_sideways(page, width, media):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media)
    assert page.evaluate(TOO_WIDE, "html, .formula, .scroll") == []
    assert page.locator("nav").is_visible()


def test_every_figure_is_shown_with_alt_text_and_a_caption(page):
    images = page.evaluate("[...document.images].map(image => [image.naturalWidth, image.alt])")
    assert len(images) == len(FIGURES) == page.locator("figure > figcaption:not(:empty)").count()
    assert all(natural_width > 100 and len(alt) > 20 for natural_width, alt in images)


def test_formulas_are_typeset_and_tables_captioned(page):
    assert page.locator(".formula math").count() > 20
    assert page.locator("table").count() == page.locator(".table > .caption").count() > 10


def test_the_links_lead_to_each_section_and_each_datasets_report(page, default_run):
    assert page.locator("nav a").count() == page.locator("h2, h3").count()
    assert page.evaluate("[...document.querySelectorAll('nav a')].every(a => document.getElementById(a.hash.slice(1)))")
    addresses = page.evaluate("[...document.querySelectorAll('main a')].map(link => link.href)")
    assert set(addresses) == {path.as_uri() for path in default_run.glob("*/report.html")}


def test_the_page_is_small_enough_to_mail(default_run):
    assert (default_run / "report.html").stat().st_size < 4e6


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_is_also_a_pdf_with_its_fonts_embedded(default_run, name):
    assert re.search(rb"/FontFile2\b", (default_run / f"textbook/figures/{name}.pdf").read_bytes())
