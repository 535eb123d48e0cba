import re

from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from firstfit.report.escapes import latex, markdown

MARKUP = st.text(r"\`*_<>|$&~^{}[]()#%!=1ab/;", min_size=1)


@given(MARKUP)
@example("![1](x) [a](b) <b> &amp; `c` *d* [1]")
def test_markdown_renders_as_the_text_itself(text):
    rendered = BeautifulSoup(MarkdownIt().renderInline(markdown(text)), "html.parser")
    assert (rendered.get_text(), rendered.find()) == (text, None)


@given(MARKUP)
def test_latex_keeps_no_active_character(text):
    plain = re.sub(r"\\text[a-z]+\{\}|\\[&%$#_{}]", "", latex(text))
    assert not set(plain) & set(r"\&%$#_{}~^<>|")
