/* Template: the field F = B[g] with g^2 = g + n, over GF(2^m) or over another such field. For
 * F(DEGREE) = 2, n is 1; above that it is B's own generator. F and B are undefined at the end.
 *
 * Inputs and results are stored, and may alias. Everything is constant-time. */

enum { F(BYTES) = 2 * B(BYTES) };

typedef struct {
    B(t) part[2];
} F(t);

/* r = n * a, in B. */
MC_INLINE void F(times_n)(B(t) *r, const B(t) *a)
{
#if F(DEGREE) == 2
    *r = *a;
#else
    const fp_t high = a->part[1];
    fp_add(&r->part[1], &a->part[0], &high);
    r->part[0] = high;
#endif
}

MC_FUNCTION void F(add)(F(t) *r, const F(t) *a, const F(t) *b)
{
    B(add)(&r->part[0], &a->part[0], &b->part[0]);
    B(add)(&r->part[1], &a->part[1], &b->part[1]);
}

#include "characteristic.h"

MC_INLINE void F(set_one)(F(t) *r)
{
    B(set_one)(&r->part[0]);
    B(set_zero)(&r->part[1]);
}

MC_FUNCTION void F(cmov)(F(t) *r, const F(t) *a, mc_flag flag)
{
    B(cmov)(&r->part[0], &a->part[0], flag);
    B(cmov)(&r->part[1], &a->part[1], flag);
}

MC_FUNCTION mc_flag F(is_zero)(const F(t) *a)
{
    return B(is_zero)(&a->part[0]) & B(is_zero)(&a->part[1]);
}

/* Returns the sign of the lowest coefficient that is not zero. */
MC_FUNCTION mc_flag F(sign)(const F(t) *a)
{
    return B(sign)(&a->part[0]) | (B(is_zero)(&a->part[0]) & B(sign)(&a->part[1]));
}

/* Karatsuba's method. */
MC_FUNCTION void F(mul)(F(t) *r, const F(t) *a, const F(t) *b)
{
    B(t) low, high, sum;
    B(add)(&sum, &a->part[0], &a->part[1]);
    B(add)(&low, &b->part[0], &b->part[1]);
    B(mul)(&sum, &sum, &low);
    B(mul)(&low, &a->part[0], &b->part[0]);
    B(mul)(&high, &a->part[1], &b->part[1]);
    F(times_n)(&high, &high);
    B(add)(&r->part[0], &low, &high);
    B(add)(&r->part[1], &low, &sum);
}

MC_FUNCTION void F(sqr)(F(t) *r, const F(t) *a)
{
    B(t) t;
    B(sqr)(&r->part[0], &a->part[0]);
    B(sqr)(&r->part[1], &a->part[1]);
    F(times_n)(&t, &r->part[1]);
    B(add)(&r->part[0], &r->part[0], &t);
}

#include "../field/power.h"

MC_INLINE void F(frobenius)(F(t) *r, const F(t) *a)
{
    F(sqr)(r, a);
}

/* Replaces g with the other root of its relation, g + 1. */
MC_FUNCTION void F(conjugate)(F(t) *r, const F(t) *a)
{
    B(add)(&r->part[0], &a->part[0], &a->part[1]);
    r->part[1] = a->part[1];
}

/* r = the conjugate over the norm, which is 1/a, or 0 for 0. */
MC_FUNCTION void F(inverse)(F(t) *r, const F(t) *a)
{
    B(t) norm, t;
    B(add)(&t, &a->part[0], &a->part[1]);
    B(mul)(&norm, &t, &a->part[0]);
    B(sqr)(&t, &a->part[1]);
    F(times_n)(&t, &t);
    B(add)(&norm, &norm, &t);
    B(inverse)(&norm, &norm);
    F(conjugate)(r, a);
    B(mul)(&r->part[0], &r->part[0], &norm);
    B(mul)(&r->part[1], &r->part[1], &norm);
}

/* r = the one square root of a, by undoing `sqr`. Returns 1. */
MC_FUNCTION mc_flag F(root)(F(t) *r, const F(t) *a)
{
    B(t) t;
    F(times_n)(&t, &a->part[1]);
    B(add)(&t, &t, &a->part[0]);
    B(root)(&r->part[0], &t);
    return B(root)(&r->part[1], &a->part[1]);
}

/* Reads F(DEGREE) coefficients of `width` bytes each, the highest first, and reduces them. */
MC_FUNCTION void F(from_bytes)(F(t) *r, const uint8_t *bytes, size_t width)
{
    B(from_bytes)(&r->part[1], bytes, width);
    B(from_bytes)(&r->part[0], bytes + B(DEGREE) *width, width);
}

/* Reads F(BYTES) bytes, and returns whether every coefficient's degree is below m. */
MC_FUNCTION mc_flag F(decode)(F(t) *r, const uint8_t *bytes)
{
    return B(decode)(&r->part[1], bytes) & B(decode)(&r->part[0], bytes + B(BYTES));
}

MC_FUNCTION void F(encode)(uint8_t *bytes, const F(t) *a)
{
    B(encode)(bytes, &a->part[1]);
    B(encode)(bytes + B(BYTES), &a->part[0]);
}

MC_INLINE void F(require_stored)(const F(t) *a)
{
    B(require_stored)(&a->part[0]);
    B(require_stored)(&a->part[1]);
}

#include "../field/field_interface.h"

#undef B
#undef F
