/* Template: what Weierstrass and Edwards groups share, where x = X/Z and y = Y/Z. It finishes the
 * group G over the field F, and undefines both. */

enum { G(DENOMINATOR) = 2 };

MC_FUNCTION mc_flag G(equal)(const G(t) *a, const G(t) *b)
{
    F(t) x, y;
    F(mul_sub)(&x, &a->x, &b->z, &b->x, &a->z);
    F(mul_sub)(&y, &a->y, &b->z, &b->y, &a->z);
    return F(is_zero)(&x) & F(is_zero)(&y);
}

/* Makes points affine with one inversion (Montgomery's trick). Until an entry is written, its x
 * holds the product of the Zs before it, and its y holds its own Z, or 1 for a zero. */
MC_FUNCTION void G(to_entries)(G(entry) *r, const G(t) *points, size_t count)
{
    F(t) inverse, one, x, y;
    F(set_one)(&one);
    inverse = one;
    for (size_t i = 0; i < count; i++) {
        r[i].x = inverse;
        r[i].y = points[i].z;
        F(cmov)(&r[i].y, &one, F(is_zero)(&r[i].y));
        F(mul)(&inverse, &inverse, &r[i].y);
    }
    F(inverse)(&inverse, &inverse);
    for (size_t i = count; i--;) {
        const G(t) *const point = &points[i];
        F(mul)(&y, &inverse, &r[i].x);
        F(mul)(&inverse, &inverse, &r[i].y);
        F(mul)(&x, &point->x, &y);
        F(mul)(&y, &point->y, &y);
        G(entry_from_affine)(&r[i], &x, &y, F(is_zero)(&point->z));
    }
}

#include "multiply.h"

MC_FUNCTION mc_flag G(in_subgroup)(const G(t) *a)
{
    return G(HAS_COFACTOR) ? G(passes_membership)(a) : 1;
}

/* Returns 0 for the point at infinity. */
MC_FUNCTION mc_flag G(to_affine)(F(t) *x, F(t) *y, const G(t) *a)
{
    F(t) inverse;
    F(require_stored)(&a->x);
    F(require_stored)(&a->y);
    F(require_stored)(&a->z);
    F(inverse)(&inverse, &a->z);
    F(mul)(x, &a->x, &inverse);
    F(mul)(y, &a->y, &inverse);
    return 1 ^ F(is_zero)(&inverse);
}

#include "cofactor.h"

#include "equation.h"

#include "points_interface.h"
