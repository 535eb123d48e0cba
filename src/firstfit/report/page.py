"""Rendering the templates under workflow/report into pages that need no other file and no script."""

import base64
import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

from firstfit import formats
from firstfit.locations import TEMPLATES

FORMATS = (
    *(formats.number, formats.short, formats.fixed, formats.percent, formats.score, formats.p_value),
    *(formats.setting, formats.count_of, formats.listed, formats.capital),
)
HEADING = re.compile(r'<h([23]) id="([^"]+)"[^>]*>(.*?)</h\1>', re.DOTALL)
SVG_SIZE = re.compile(rb'<svg[^>]* width="([\d.]+)pt" height="([\d.]+)pt"')
CONFIGURATION = re.compile(r"`((?:--)?[A-Za-z_][a-z_0-9]*(?:[:. ][^`]*)?)`")
PIXELS_PER_POINT = 96 / 72


def math(latex: str, display: bool = False) -> Markup:
    """Typeset the template's own LaTeX, never a user's text."""
    from latex2mathml.converter import convert

    mathml = Markup(convert(latex, display="block" if display else "inline"))
    return Markup('<div class="formula">{}</div>').format(mathml) if display else mathml


def image(path: Path, alt: str) -> Markup:
    """An SVG file as an element that carries its content."""
    content = path.read_bytes()
    size = SVG_SIZE.search(content)
    assert size, f"{path} was not written by figures.style.save"
    width, height = (round(float(points) * PIXELS_PER_POINT) for points in size.groups())
    tag = Markup('<img alt="{}" width="{}" height="{}" src="data:image/svg+xml;base64,{}">')
    return tag.format(alt, width, height, Markup(base64.b64encode(content).decode()))


def typed(text: str) -> Markup:
    """A user's name or label, kept from disturbing the text around it."""
    return Markup("<bdi>{}</bdi>").format(text)


def unbroken(text: str) -> str:
    """Keeps "C = 10" and "p < 0.001" on one line."""
    return re.sub(" ([=<]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def prose(message: str) -> Markup:
    """A message written for the terminal, with the `keys` that it names set as code."""
    return Markup(CONFIGURATION.sub(r"<code>\1</code>", str(escape(message))))


def headings(body: str) -> list[tuple[int, str, Markup]]:
    """The level, id and content of each h2 and h3 that has an id: the table of contents."""
    return [(int(level), anchor, Markup(text)) for level, anchor, text in HEADING.findall(body)]


def environment() -> Environment:
    """Every function of `formats` is a filter: `{{ 0.25|percent }}`, `{{ 3|count_of("row") }}`."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters |= {function.__name__: function for function in (*FORMATS, math, typed, unbroken, prose)}
    pages.globals |= {function.__name__: function for function in (math, image, headings)}
    return pages


def render(template: str, **context: Any) -> str:
    return environment().get_template(template).render(context)
