"""How values look: each writes one plain formula, which is set as HTML or LaTeX from that."""

import html
import re
from collections.abc import Iterable, Sequence

_MAX_LATEX = 1000
"""Characters. A longer formula would not break into lines, as its HTML does."""
_EXPONENT = r"\^(-?\d+)"


def monomial(name: str, exponent: int) -> str:
    return f"{name}^{exponent}" if exponent > 1 else name * exponent


def grouped(formula: str) -> str:
    """Put a sum in brackets."""
    return f"({formula})" if " " in formula else formula


def polynomial(terms: Iterable[tuple[object, str]]) -> str:
    """Write a sum of coefficients times monomials, without the 0s and 1s that a book leaves out."""
    written = []
    for coefficient, variable in terms:
        text = str(coefficient)
        if text == "0":
            continue
        if not variable:
            written.append(text)
        else:
            written.append(variable if text == "1" else f"{grouped(text)}*{variable}")
    return " + ".join(written) or "0"


def to_html(formula: str) -> str:
    text = html.escape(formula, quote=False)
    text = re.sub(_EXPONENT, r"<sup>\1</sup>", text)
    return text.replace("*", "&#8239;").replace("-", "&minus;")


def to_latex(formula: str) -> str:
    text = re.sub(_EXPONENT, r"^{\1}", formula)
    text = re.sub(r"GF\(([^)]*)\)", r"\\mathbb{F}_{\1}", text)
    text = re.sub(r" (over|with|from|to|at) ", r" \\text{ \1 } ", text)
    text = re.sub(r"\b(double|add|negate|step|line|vertical)\b", r"\\text{\1}", text)
    text = re.sub(r"\bO\b", r"\\mathcal{O}", text)
    return text.replace("*", r"\,").replace("->", r"\mapsto").replace("...", r"\ldots ")


class Typeset:
    """The base of values whose repr is a formula, which a notebook sets as a book would."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        formula = to_html(repr(self)).replace("&minus;&gt;", "&#8614;")
        return f'<span style="overflow-wrap: anywhere">{formula}</span>'

    def _repr_latex_(self) -> str | None:
        formula = repr(self)
        return rf"$\displaystyle {to_latex(formula)}$" if len(formula) <= _MAX_LATEX else None


class Tabulated:
    """The base of values that show as a table of formulas, whose first row is its header."""

    __slots__ = ()

    def _rows(self) -> Sequence[Sequence[str]]:
        raise NotImplementedError

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _repr_html_(self) -> str:
        def line(tag: str, row: Sequence[str]) -> str:
            cells = (f'<{tag} style="text-align: left">{to_html(cell)}</{tag}>' for cell in row)
            return f"<tr>{''.join(cells)}</tr>"

        header, *rows = self._rows()
        body = "".join(line("td", row) for row in rows)
        return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"

    def _repr_latex_(self) -> str:
        rows = self._rows()
        header, *lines = (" & ".join(map(to_latex, row)) for row in rows)
        body = header + r" \\ \hline " + r" \\ ".join(lines)
        return rf"$\displaystyle \begin{{array}}{{{'l' * len(rows[0])}}} {body} \end{{array}}$"
