"""A prime field in a curve's C file, on any kernel."""

from typing import Protocol

from ..._params.integers import byte_length, least_non_residue, two_adicity
from ..._params.record import Vector
from ..writer import Writer


class ElementLayout(Protocol):
    """How one kernel holds a field of any characteristic."""

    @property
    def template(self) -> str:
        """The header that makes the kernel's functions of what `write` wrote."""

    @property
    def length(self) -> int:
        """The limbs of an element."""

    @property
    def fused_terms(self) -> int:
        """How many products, up to 2, can be summed as they are reduced."""

    def limbs(self, element: int) -> tuple[int, ...]:
        """Return an element as the C holds it."""

    def write(self, out: Writer, name: str) -> None:
        """Write the kernel's own constants, and any routines."""


class FieldKernel(ElementLayout, Protocol):
    """How one kernel holds a prime field. csrc/kernels/contract.h is the C's side of this."""

    @property
    def p(self) -> int: ...

    @property
    def scale(self) -> int:
        """An element x is held as x * scale."""

    @property
    def small_limit(self) -> int:
        """The largest coefficient of a curve that the C's `times_constant` takes as an integer."""


def elements(out: Writer, field: ElementLayout, name: str, vector: Vector) -> None:
    """Write elements of Fp, Fr or GF(2^m), as the C holds them."""
    out.limbs(name, map(field.limbs, vector))


def prime_field(out: Writer, name: str, field: FieldKernel, non_residue: int = 0) -> None:
    """Write what the kernel's template and then field/prime_field.h need."""
    p = field.p
    non_residue, odd_part = non_residue or least_non_residue(p), p >> two_adicity(p - 1)
    out.section(f"{name}: a {p.bit_length()}-bit prime")
    out.defines(
        f"{name}_", BITS=p.bit_length(), BYTES=byte_length(p), TWO_ADICITY=two_adicity(p - 1)
    )
    values = {
        "one": 1,
        "half": (p + 1) // 2,
        "scale_squared": field.scale,
        "scale_cubed": field.scale**2,
        "piece_step": 256 ** byte_length(p),
        "root_of_unity": pow(non_residue, odd_part, p),
        "root_correction": pow(non_residue, (odd_part + 1) // 2, p),
    }
    for key, value in values.items():
        elements(out, field, f"{name}_{key}", (value,))
    out.integer(f"{name}_euler_exponent", (p - 1) // 2)
    out.integer(f"{name}_root_exponent", odd_part // 2)
    field.write(out, name)
