"""Plain text, HTML and LaTeX behind one interface. Only `text` takes what a user wrote."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeVar

from .._algebra.displayed import SMALL

_T = TypeVar("_T")
Rows = Sequence[Sequence[str]]

_KEPT_DIGITS, _KEPT_FIRST, _KEPT_LAST = 6, 8, 3


def _raised(source: str, form: str) -> str:
    """Set each exponent: a word, or else a bracket, which then runs to the formula's end."""
    base, caret, rest = source.partition("^(")
    simple = re.sub(r"\^(\w+)", lambda match: form.format(match[1]), base)
    return simple + (form.format(_raised(rest[:-1], form)) if caret else "")


class Style(ABC):
    """Methods return markup, and but for `text` and `math` they take markup."""

    def __init__(self, full: bool) -> None:
        self.full = full

    @abstractmethod
    def text(self, text: str) -> str: ...
    @abstractmethod
    def _formula(self, source: str) -> str: ...
    @abstractmethod
    def _hex(self, shown: str, whole: str) -> str: ...
    @abstractmethod
    def lines(self, lines: Sequence[str]) -> str: ...
    @abstractmethod
    def table(self, title: str, rows: Rows, header: Sequence[str] = ()) -> str: ...
    @abstractmethod
    def labelled(self, label: str, body: str) -> str: ...

    def document(self, body: str) -> str:
        return body

    def math(self, source: str, *arguments: str) -> str:
        """Set a formula of ours, with * for products, ^ for powers and {} for each argument."""
        pieces = zip(source.split("{}"), (*arguments, ""), strict=True)
        return "".join(self._formula(piece) + argument for piece, argument in pieces)

    def number(self, n: int) -> str:
        if abs(n) < SMALL:
            return self.math(str(n))
        whole = hex(n)
        if self.full or len(whole) <= 20:
            return self._hex(whole, whole)
        return self._hex(f"{whole[: 2 + (n < 0) + _KEPT_DIGITS]}...{whole[-_KEPT_DIGITS:]}", whole)

    def some(self, items: Sequence[_T]) -> list[_T | None]:
        """Return the items to show, with None in place of the middle of a long list."""
        if self.full or len(items) <= 2 * _KEPT_FIRST:
            return [*items]
        return [*items[:_KEPT_FIRST], None, *items[-_KEPT_LAST:]]


class Plain(Style):
    def text(self, text: str) -> str:
        return text

    def _formula(self, source: str) -> str:
        return source

    def _hex(self, shown: str, whole: str) -> str:
        return shown

    def lines(self, lines: Sequence[str]) -> str:
        return "\n".join(lines)

    def table(self, title: str, rows: Rows, header: Sequence[str] = ()) -> str:
        grid = [
            line
            for row in ([header, *rows] if header else rows)
            for line in zip_longest(*(cell.split("\n") for cell in row), fillvalue="")
        ]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        body = ("  ".join(("", *map(str.ljust, line, widths))).rstrip() for line in grid)
        return "\n".join([title, *body])

    def labelled(self, label: str, body: str) -> str:
        return self.table(label, [[body]]) if "\n" in body else f"{label}: {body}"


class Html(Style):
    _CELL = ' style="text-align: left; vertical-align: baseline"'

    def text(self, text: str) -> str:
        return html.escape(text)

    def _formula(self, source: str) -> str:
        signs = html.escape(source).replace("*", "&middot;").replace("-", "&minus;")
        return _raised(signs, "<sup>{}</sup>")

    def _hex(self, shown: str, whole: str) -> str:
        digits = '<span style="font-family: monospace; overflow-wrap: anywhere">{}</span>'.format
        if shown == whole:
            return digits(whole)
        summary = f'<summary style="display: inline; cursor: pointer">{digits(shown)}</summary>'
        return (
            f'<details style="display: inline-block" title="{whole}">'
            f"{summary}{digits(whole)}</details>"
        )

    def lines(self, lines: Sequence[str]) -> str:
        return "<br>".join(lines)

    def table(self, title: str, rows: Rows, header: Sequence[str] = ()) -> str:
        def row(tag: str, cells: Sequence[str]) -> str:
            return f"<tr>{''.join(f'<{tag}{self._CELL}>{cell}</{tag}>' for cell in cells)}</tr>"

        head = f"<thead>{row('th', header)}</thead>" if header else ""
        body = "".join(row("td", cells) for cells in rows)
        return f"<b>{title}</b><table>{head}<tbody>{body}</tbody></table>"

    def labelled(self, label: str, body: str) -> str:
        return f'<small style="opacity: 0.7">{label}</small><br>{body}'

    def document(self, body: str) -> str:
        # Without these classes, a notebook would typeset a name with dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


class Latex(Style):
    # LaTeX and MathJax escape differently inside \text, but alike outside it.
    _SPECIAL = r"([\\{}$&#%_^~<>|`])"

    def text(self, text: str) -> str:
        names = {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "`": "'"}
        signs = {c: f"{{{names.get(c, c)}}}" for c in "\\^~<>|`"} | {c: "\\" + c for c in "{}$&#%_"}
        pieces = filter(None, re.split(self._SPECIAL, text))
        return "".join(signs.get(piece) or rf"\text{{{piece}}}" for piece in pieces)

    def _formula(self, source: str) -> str:
        powers = _raised(source, "^{{{}}}").replace("*", r"\,").replace("...", r"\ldots ")
        powers = re.sub(r"\b(unitary|cyclotomic|hard\d)", r"\\mathrm{\1}", powers)
        return re.sub(r"Fp(\d*)", lambda m: rf"\mathbb{{F}}_{{p^{{{m[1]}}}}}", powers)

    def _hex(self, shown: str, whole: str) -> str:
        return r"\mathtt{" + shown.replace("...", r"{\ldots}") + "}"

    def lines(self, lines: Sequence[str]) -> str:
        return lines[0] if len(lines) == 1 else self._array([[line] for line in lines])

    def _array(self, rows: Rows, has_header: bool = False) -> str:
        # The braces keep a row that starts with [ from being read as an option of the line break.
        lines = ["{}" + " & ".join(row) for row in rows]
        if has_header and rows[1:]:
            lines[1] = r"\hline " + lines[1]
        body = r" \\ ".join(lines)
        return rf"\begin{{array}}{{{'l' * len(rows[0])}}} {body} \end{{array}}"

    def table(self, title: str, rows: Rows, header: Sequence[str] = ()) -> str:
        grid = [header, *rows] if header else rows
        return self.lines([title, self._array(grid, bool(header))]) if grid else title

    def labelled(self, label: str, body: str) -> str:
        return rf"{label}:\quad {body}"

    def document(self, body: str) -> str:
        return rf"$\displaystyle {body}$"
