"""A binary field in a curve's C file, on either of its kernels."""

from ..._backends.reference.binary.field import BinaryField, remainder
from ..writer import Writer


class ChunkedField:
    """Implements `ElementLayout`, on full words. csrc/kernels/binary_contract.h is the C's side."""

    fused_terms = 0

    def __init__(self, exponents: tuple[int, ...], word: int, kernel: str) -> None:
        self._exponents, self._word = exponents, word
        self.template = f"kernels/{kernel}/chunks.h"
        # Two quick products replace four shifted copies, if the lower terms fit a signed limb.
        self._folds_by_product = kernel == "clmul" and len(exponents) > 3 and exponents[1] < 63
        chunk = 128 if kernel == "clmul" else word
        self.length = -(-exponents[0] // chunk) * chunk // word

    def limbs(self, element: int) -> tuple[int, ...]:
        """Return an element's words. The C's are signed, which only 64-bit literals allow for."""
        size = self._word // 8
        data = element.to_bytes(self.length * size, "little")
        words = (data[i : i + size] for i in range(0, len(data), size))
        return tuple(int.from_bytes(each, "little", signed=size < 8) for each in words)

    def write(self, out: Writer, name: str) -> None:
        """Write what binary/field.h needs."""
        field, (m, *lower) = BinaryField(self._exponents), self._exponents
        size = m // 8 + 1
        out.section(f"{name}: GF(2^{m})")
        out.defines(
            f"{name}_", BITS=m, BYTES=size, LIMBS=self.length, GAP=m - lower[0], HAS_HALF_TRACE=1
        )
        out.defines(FOLDS_BY_PRODUCT=self._folds_by_product)
        if self._folds_by_product:
            out.defines(f"{name}_", TAIL=hex(field.p ^ 1 << m))
        else:
            out.array("int", f"{name}_exponents", lower)
        values = {
            "one": 1,
            "piece_step": remainder(256**size, field.p),
            "trace_mask": field.trace_mask,
        }
        for key, value in values.items():
            out.limbs(f"{name}_{key}", [self.limbs(value)])
