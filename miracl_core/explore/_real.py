"""The curve y^2 = x^3 + ax + b over the real numbers, and its chord and tangent rule."""

from itertools import pairwise, product
from math import dist, sqrt

from ._drawing import BLUE, GREEN, ORANGE, Axes, Place, mark

_SAMPLES = 200
_CHOICES = 24


class RealCurve:
    """A smooth curve with integer coefficients."""

    def __init__(self, a: int, b: int) -> None:
        self.a, self.b = a, b
        self._scale: float = max(abs(a) ** (1 / 2), abs(b) ** (1 / 3))
        # The cubic is monotonic between these, and all of its roots lie inside them.
        turns = [-sqrt(-a / 3), sqrt(-a / 3)] if a < 0 else []
        ends = [-2 * self._scale, *turns, 2 * self._scale]
        pieces = pairwise(ends)
        self.roots = [self._root(u, v) for u, v in pieces if self.cubic(u) * self.cubic(v) < 0]
        self._right = max(self.roots[-1], 0) + (0.75 if self.roots[1:] else 1.5) * self._scale

    def cubic(self, x: float) -> float:
        return (x * x + self.a) * x + self.b

    def _root(self, u: float, v: float) -> float:
        for _ in range(60):
            middle = (u + v) / 2
            u, v = (middle, v) if self.cubic(u) * self.cubic(middle) > 0 else (u, middle)
        return u

    def _height(self, x: float) -> float:
        return sqrt(max(self.cubic(x), 0))

    def slope(self, P: Place, Q: Place) -> float | None:
        """Return the slope of the chord or tangent, or None if it is vertical."""
        (x1, y1), (x2, y2) = P, Q
        if x1 != x2:
            return (y2 - y1) / (x2 - x1)
        return None if y1 == -y2 else (3 * x1 * x1 + self.a) / (2 * y1)

    def third(self, P: Place, Q: Place) -> Place | None:
        """Return the third point of the line through P and Q, or None if that is at infinity."""
        if (m := self.slope(P, Q)) is None:
            return None
        x = m * m - P[0] - Q[0]
        return x, P[1] + m * (x - P[0])

    def example(self, is_double: bool, is_vertical: bool) -> tuple[Place, Place]:
        """Return two points whose line is of this kind, and makes a clear picture."""
        last, left = self.roots[-1], self.roots[0]
        if is_vertical:
            x = last if is_double else (last + self._right) / 2
            y = 0 if is_double else self._height(x)
            return (x, y), (x, -y)
        xs = (left + (self._right - left) * i / _CHOICES for i in range(1, _CHOICES))
        points = [(x, sign * self._height(x)) for x in xs if self.cubic(x) > 0 for sign in (1, -1)]
        width, height = self._right - left, 2 * self._height(self._right)

        def room(pair: tuple[Place, Place]) -> float:
            """Return the least distance between marks, or 0 if one is out of view."""
            if (R := self.third(*pair)) is None or R[0] > self._right:
                return 0
            places = [(x / width, y / height) for x, y in {*pair, R, (R[0], -R[1])}]
            gaps = [dist(u, v) for i, u in enumerate(places) for v in places[:i]]
            return min(gaps) if len(places) == 4 - is_double else 0

        pairs = [(P, Q) for P, Q in product(points, repeat=2) if (P == Q) == is_double]
        return max(pairs, key=room)

    def draw(self, ax: Axes, marks: dict[str, Place]) -> None:
        """Draw the curve, as far to the right as these points need, and mark them."""
        left, right = self.roots[0], max([self._right, *(x for x, _ in marks.values())])
        margin = (right - left) / 8
        right += margin
        ends = [*self.roots, right]
        for start, stop in zip(ends[::2], ends[1::2], strict=True):
            # The samples crowd towards the ends, where the curve turns.
            us = (i / _SAMPLES for i in range(_SAMPLES + 1))
            xs = [start + (stop - start) * u * u * (3 - 2 * u) for u in us]
            ys = [*map(self._height, xs)]
            ax.plot(xs[::-1] + xs, [-y for y in ys[::-1]] + ys, color=BLUE, zorder=2)
        top = self._height(right)
        ax.set(xlim=(left - margin, right), ylim=(-top, top))
        mark(ax, {name: [place] for name, place in marks.items()})

    def draw_line(self, ax: Axes, P: Place, Q: Place) -> None:
        """Draw the chord or tangent, and the reflection of its third point."""
        if (R := self.third(P, Q)) is None:
            ax.axvline(P[0], color=ORANGE, linewidth=1, zorder=1)
        else:
            ax.axline(P, slope=self.slope(P, Q), color=ORANGE, linewidth=1, zorder=1)
            ax.plot([R[0]] * 2, [R[1], -R[1]], color=GREEN, linestyle="--", zorder=1)
