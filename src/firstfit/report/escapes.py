"""Keeping text as text in LaTeX and Markdown."""

import re

LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "−": "$-$",
        "–": "--",
        "∞": r"$\infty$",
        "²": "$^2$",
    }
)
# A bracket is harmless around a citation's number, unless a link's address follows it at once.
MARKDOWN = re.compile(r"[\\`*_<>|$&~^@{}]|\[(?!\d+\](?!\())")


def latex(text: str) -> str:
    return " ".join(text.split()).translate(LATEX)


def markdown(text: str) -> str:
    return MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
