"""The page of both chapters.

The text is Markdown, so that an exercise's own file can be set into it. An image's title is its caption, and a
paragraph that starts with "Table:" captions the table after it. Only the project's own words pass through here.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from firstfit.report.page import environment, math
from firstfit.textbook.contents import EXERCISES, stem_of
from firstfit.textbook.topics import load_numbers

CAPTIONED_TABLE = re.compile(r"<p>Table: (.*?)</p>\s*(<table>.*?</table>)", re.DOTALL)
SYMBOL_AND_EQUALS = re.compile(r"\$[^$]+\$ = ")
LONE_FIGURE = re.compile(r"<p>\s*(<figure.*?</figure>)\s*</p>", re.DOTALL)


def textbook_page(folder: Path, studies: list[Any]) -> str:
    """`folder` is results/textbook, and `studies` the datasets as the front page compares them."""
    pages = environment()
    answers = {name: (folder / f"{stem_of(name)}.md").read_text(encoding="utf-8") for name in EXERCISES}
    # On the page an answer is a section.
    sections = "\n".join(f"##{answer}" for answer in answers.values())
    numbers = load_numbers(folder)
    text = pages.get_template("textbook/chapters.md").render(numbers, answers=sections, errors_by_k=numbers["23.3"])
    macros: Any = pages.get_template("page/macros.html").module
    chapters = _to_html(
        text, lambda name, alt, caption: macros.figure(folder / "figures" / name, alt, caller=lambda: caption)
    )
    return pages.get_template("textbook/page.html").render(chapters=chapters, studies=studies)


def _anchor(heading: str) -> str:
    """Short enough to quote: `exercise-23-2`."""
    return "-".join(re.findall("[a-z0-9]+", heading.partition(":")[0].lower()))


def _to_html(text: str, figure: Callable[[str, str, Markup], str]) -> Markup:
    markdown = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
    markdown.use(anchors_plugin, min_level=2, max_level=3, slug_func=_anchor)
    markdown.use(dollarmath_plugin, renderer=lambda latex, mode: math(latex, mode["display_mode"]))

    def image(_: Any, tokens: Any, index: int, *__: Any) -> str:
        token = tokens[index]
        caption = Markup(markdown.renderInline(token.attrs["title"]))
        return str(figure(Path(token.attrs["src"]).name, token.content, caption))

    markdown.add_render_rule("image", image)
    html = LONE_FIGURE.sub(r"\1", markdown.render(SYMBOL_AND_EQUALS.sub(r"<span class=unbroken>\g<0></span>", text)))
    table = r'<div class="table"><p class="caption">\1</p><div class="scroll">\2</div></div>'
    return Markup(CAPTIONED_TABLE.sub(table, html).replace('style="text-align:right"', 'class="r"'))
