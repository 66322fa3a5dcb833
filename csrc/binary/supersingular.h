/* Template: the group G of y^2 + y = x^3 + x + b over the binary field F, where b is 0 or 1. It
 * undefines both. A point is (X : Y : Z), for x = X/Z and y = Y/Z, and the identity is (0 : 1 : 0).
 *
 * Coordinates are stored. Everything is constant-time, and points may alias. */

typedef struct {
    F(t) x, y, z;
} G(t);

enum { G(DENOMINATOR) = 2 };

MC_FUNCTION void G(identity)(G(t) *r)
{
    F(set_zero)(&r->x);
    F(set_one)(&r->y);
    F(set_zero)(&r->z);
}

MC_FUNCTION void G(from_affine)(G(t) *r, const F(t) *x, const F(t) *y)
{
    r->x = *x;
    r->y = *y;
    F(set_one)(&r->z);
}

/* Returns 0 for the point at infinity, whose x and y are then 0. */
MC_FUNCTION mc_flag G(to_affine)(F(t) *x, F(t) *y, const G(t) *a)
{
    F(t) inverse;
    F(inverse)(&inverse, &a->z);
    F(mul)(x, &a->x, &inverse);
    F(mul)(y, &a->y, &inverse);
    return 1 ^ F(is_zero)(&inverse);
}

MC_FUNCTION mc_flag G(equal)(const G(t) *a, const G(t) *b)
{
    F(t) run, rise;
    F(mul_add)(&run, &a->x, &b->z, &b->x, &a->z);
    F(mul_add)(&rise, &a->y, &b->z, &b->y, &a->z);
    return F(is_zero)(&run) & F(is_zero)(&rise);
}

MC_FUNCTION void G(cmov)(G(t) *r, const G(t) *a, mc_flag flag)
{
    F(cmov)(&r->x, &a->x, flag);
    F(cmov)(&r->y, &a->y, flag);
    F(cmov)(&r->z, &a->z, flag);
}

MC_FUNCTION void G(neg)(G(t) *r, const G(t) *a)
{
    *r = *a;
    F(add)(&r->y, &r->y, &r->z);
}

/* Frobenius, which keeps points on the curve. */
MC_FUNCTION void G(endomorphism)(G(t) *r, const G(t) *a)
{
    F(sqr)(&r->x, &a->x);
    F(sqr)(&r->y, &a->y);
    F(sqr)(&r->z, &a->z);
}

/* 2(x, y) = (x^4 + 1, x^4 + y^4), with no exceptions. */
MC_FUNCTION void G(double)(G(t) *r, const G(t) *a)
{
    G(endomorphism)(r, a);
    G(endomorphism)(r, r);
    F(add)(&r->y, &r->y, &r->x);
    F(add)(&r->x, &r->x, &r->z);
}

MC_FUNCTION void G(double_times)(G(t) *r, int n)
{
    while (n--) {
        G(double)(r, r);
    }
}

/* r = a + b, for any points. The chord rule gives x = slope^2 + x1 + x2 and
 * y = slope * (x1 + x) + y1 + 1 (Hankerson, Menezes and Vanstone, section 3.1.2), and for opposite
 * points the identity. The other cases are selected: equal points, and an identity among the two.
 */
MC_FUNCTION void G(add)(G(t) *r, const G(t) *a, const G(t) *b, int proven)
{
    F(t) x1, y1, z, run, rise, cube, t;
    G(t) sum, twice;
    (void)proven;
    /* Over the common denominator z. */
    F(mul)(&z, &a->z, &b->z);
    F(mul)(&x1, &a->x, &b->z);
    F(mul)(&y1, &a->y, &b->z);
    F(mul)(&run, &b->x, &a->z);
    F(mul)(&rise, &b->y, &a->z);
    F(add)(&run, &run, &x1);
    F(add)(&rise, &rise, &y1);
    /* Over run^2 * z, these are x1 and, in t, the sum's x. */
    F(sqr)(&t, &run);
    F(mul)(&x1, &x1, &t);
    F(mul)(&cube, &run, &t);
    F(sqr)(&t, &rise);
    F(mul)(&t, &t, &z);
    F(add)(&t, &t, &cube);

    F(add)(&x1, &x1, &t);
    F(add)(&y1, &y1, &z);
    F(mul)(&sum.x, &run, &t);
    F(mul_add)(&sum.y, &rise, &x1, &cube, &y1);
    F(mul)(&sum.z, &cube, &z);

    G(double)(&twice, a);
    G(cmov)(&sum, &twice, F(is_zero)(&run) & F(is_zero)(&rise));
    G(cmov)(&sum, b, F(is_zero)(&a->z));
    G(cmov)(&sum, a, F(is_zero)(&b->z));
    *r = sum;
}

#include "../group/whole_entries.h"

#include "../group/multiply.h"

/* Returns whether a's m conjugates add up to the identity. Their sum is a point over GF(2), so it
 * is the identity for a point of the subgroup, and [m]a for one of order 5. Once the leading bits
 * of m that have been read spell n, `total` is the sum of the first n conjugates. */
MC_FUNCTION mc_flag G(in_subgroup)(const G(t) *a)
{
    G(t) total = *a, t;
    if (G(COFACTOR) == 1) {
        return 1;
    }
    for (int shift = 14; shift--;) {
        const int n = F(BITS) >> shift;
        if (n > 1) {
            t = total;
            for (int i = 0; i < n >> 1; i++) {
                G(endomorphism)(&t, &t);
            }
            G(add)(&total, &total, &t, 0);
            if (n & 1) {
                G(endomorphism)(&total, &total);
                G(add)(&total, &total, a, 0);
            }
        }
    }
    return F(is_zero)(&total.z);
}

MC_FUNCTION mc_flag G(is_member)(const F(t) *x, const F(t) *y)
{
    G(t) point;
    G(from_affine)(&point, x, y);
    return G(in_subgroup)(&point);
}

/* r = x^3 + x + b, where r is not x. */
MC_FUNCTION void G(right_side)(F(t) *r, const F(t) *x)
{
    F(sqr)(r, x);
    F(mul)(r, r, x);
    F(add)(r, r, x);
    F(add_limbs)(r, r, G(equation_b));
}

MC_FUNCTION mc_flag G(is_on_curve)(const F(t) *x, const F(t) *y)
{
    F(t) left, right;
    F(sqr)(&left, y);
    F(add)(&left, &left, y);
    G(right_side)(&right, x);
    return F(equal)(&left, &right);
}

/* A point's sign is that of its y. */
MC_INLINE mc_flag G(sign)(const F(t) *x, const F(t) *y)
{
    (void)x;
    return F(sign)(y);
}

/* Returns whether a point has this x. If so, y, which is not x, is that of the one with this sign.
 */
MC_FUNCTION mc_flag G(y_from_x)(F(t) *y, const F(t) *x, mc_flag sign)
{
    F(t) c, other;
    G(right_side)(&c, x);
    F(half_trace)(y, &c);
    F(add_limbs)(&other, y, F(one));
    F(cmov)(y, &other, F(sign)(y) ^ sign);
    return 1 ^ F(trace)(&c);
}

/* The candidates for x are c, zc and (z + 1)c, where (z^2 + z)c^3 = u^2 + u + b. At least one is a
 * point's, and the first such is taken, with the sign of u. */
MC_FUNCTION void G(map_one)(G(t) *r, const F(t) *u)
{
    F(t) c, x, candidate, t;
    F(sqr)(&t, u);
    F(add)(&t, &t, u);
    F(add_limbs)(&t, &t, G(equation_b));
    F(mul_limbs)(&t, &t, G(map_scale));
    F(pow_vartime)(&c, &t, G(cube_root_exponent), sizeof G(cube_root_exponent));
    F(set_zero)(&x);
    for (int i = 3; i--;) {
        F(mul_limbs)(&candidate, &c, &G(map_factors)[i * F(LIMBS)]);
        G(right_side)(&t, &candidate);
        F(cmov)(&x, &candidate, 1 ^ F(trace)(&t));
    }
    G(y_from_x)(&t, &x, F(sign)(u));
    G(from_affine)(r, &x, &t);
}

#if !IS_EXPORTED
#include "reading.h"
#endif

#include "../group/cofactor.h"

/* An addition holds over four points, and below them are the wide values of a product. */
#define WIPED_VALUES 12
#include "../group/points_interface.h"
#undef WIPED_VALUES
