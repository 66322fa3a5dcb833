"""The fast pairing, as five steps from the textbook's.

`miracl_core.textbook` computes the Tate pairing of P and Q from its definition. It builds the
function f with the divisor r(P) - r(O) out of a line and a vertical for each step of P's way to rP,
evaluates it at Q, and raises the value to the power (p^k - 1)/r. Here r is the order and k the
embedding degree.

That power sends every element of a proper subfield of Fp^k to 1, so a factor from a subfield may
be dropped, or brought in, wherever that saves work. The first three steps rest on this.

1. The twist. Q is taken from the subgroup on which Frobenius multiplies by p. Its coordinates are
   elements of a subfield times fixed powers of a generator w. Without those powers it is a point of
   a twisted curve over the subfield, which is where G2 is kept. A line's value then has few
   coefficients, and is cheap to multiply by. See the evaluations in `lines`.
2. No denominators. The x of such a point lies in the subfield of degree k/2, and so does the value
   of each vertical line. None is computed, and so the loop never divides.
3. Projective lines. The running point is (X : Y : Z), so that no step inverts. Each line comes out
   times the denominator of its slope, which is in a subfield. See `lines.tangent` and `.chord`.
4. The short loop. As Frobenius multiplies Q by p, a loop on Q, evaluated at P, can stop at a far
   smaller multiple than r. The result is a fixed power of the Tate pairing. See `miller`.
5. The split final exponentiation. Written in powers of p, most of the exponent is applications of
   Frobenius, which cost almost nothing. See `final`.

The first three steps and the last leave the value as it is, but that a family may raise it to a
small fixed power. A supersingular curve has a distortion map in place of the twist, and takes no
short loop; nor does a Cocks-Pinch curve, or an MNT curve that has no seed.

The notebook "From Tate to the optimal ate pairing" takes the steps one at a time. The formulas know
nothing of traces: `stages` and `miracl_core.explore` make those from their parts.
"""
