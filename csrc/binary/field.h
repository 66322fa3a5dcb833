/* Template: the field F = GF(2^m), for an odd m, on the kernel whose `chunks.h` came before it. F
 * is undefined at the end.
 *
 * Inputs and results are stored, and may alias. Everything is constant-time. */
#include "polynomials.h"

enum { F(DEGREE) = 1 };

#include "characteristic.h"

MC_INLINE void F(set_one)(F(t) *r)
{
    F(load)(r, F(one));
}

/* r = a + a + ..., with a public number of terms. */
MC_INLINE void F(scale)(F(t) *r, const F(t) *a, mc_limb k)
{
    if (k & 1) {
        *r = *a;
    } else {
        F(set_zero)(r);
    }
}

#include "../field/products.h"

#include "../field/power.h"

MC_INLINE void F(frobenius)(F(t) *r, const F(t) *a)
{
    F(sqr)(r, a);
}

/* Reads `size` big-endian bytes modulo the field's polynomial, by Horner's rule. */
MC_FUNCTION void F(from_bytes)(F(t) *r, const uint8_t *bytes, size_t size)
{
    F(t) piece, one, step;
    F(set_one)(&one);
    F(load)(&step, F(piece_step));
    F(set_zero)(r);
    for (size_t done = 0, length; done < size; done += length) {
        length = done ? F(BYTES) : first_piece(size, F(BYTES));
        F(read)(&piece, bytes + done, length);
        F(mul_add)(r, r, &step, &piece, &one);
    }
}

/* Reads F(BYTES) bytes as `from_bytes` does, and returns whether their degree is below m. */
MC_FUNCTION mc_flag F(decode)(F(t) *r, const uint8_t *bytes)
{
    F(read)(r, bytes, F(BYTES));
    F(mul_limbs)(r, r, F(one));
    return limb_is_zero((mc_limb)(bytes[0] >> F(BITS) % 8));
}

/* r = a^(2^n), for a public n >= 0. */
MC_FUNCTION void F(square_times)(F(t) *r, const F(t) *a, int n)
{
    *r = *a;
    while (n--) {
        F(sqr)(r, r);
    }
}

/* r = a^(2^m - 2), which is 1/a, or 0 for 0 (Itoh and Tsujii, 1988). Once the leading bits of m - 1
 * that have been read spell n, `power` is a^(2^n - 1). */
MC_FUNCTION void F(inverse)(F(t) *r, const F(t) *a)
{
    F(t) power = *a, t;
    for (int shift = 14; shift--;) {
        const int n = (F(BITS) - 1) >> shift;
        if (n > 1) {
            F(square_times)(&t, &power, n >> 1);
            F(mul)(&power, &power, &t);
            if (n & 1) {
                F(sqr)(&power, &power);
                F(mul)(&power, &power, a);
            }
        }
    }
    F(sqr)(r, &power);
}

/* r = the one square root of a, as m squarings give a again. Returns 1. */
MC_FUNCTION mc_flag F(root)(F(t) *r, const F(t) *a)
{
    F(square_times)(r, a, F(BITS) - 1);
    return 1;
}

/* r = the sum of a^(4^j) for j <= (m - 1)/2. Then r^2 + r = a + trace(a). */
MC_FUNCTION void F(half_trace)(F(t) *r, const F(t) *a)
{
    F(t) total = *a;
    for (int j = 0; j < F(BITS) / 2; j++) {
        F(sqr)(&total, &total);
        F(sqr)(&total, &total);
        F(add)(&total, &total, a);
    }
    *r = total;
}

#include "../field/field_interface.h"

#undef F
