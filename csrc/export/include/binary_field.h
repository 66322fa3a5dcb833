/* This field is GF(2^BITS). Bit e of its bytes is the coefficient of z^e, so a "number" above is a
 * polynomial, and the field's polynomial stands for the prime. Each element has one square root. */

/* Returns the sum of a^(2^j) for j below BITS, which is 0 or 1. */
int API(trace)(const API(t) *a);
/* If the trace of a is 0, the roots of v^2 + v = a are r and r + 1. */
void API(half_trace)(API(t) *r, const API(t) *a);
