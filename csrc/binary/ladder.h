/* Template: the ladder of Lopez and Dahab (CHES 1999) in the binary curve G over the field F.
 *
 * It runs on X and Z alone. Coordinates are stored. Everything is constant-time, and outputs may
 * alias inputs. */

typedef struct {
    F(t) x, z;
} G(rung);

/* (a, b) = (2a, a + b), where x is the affine x of a - b. */
MC_INLINE void G(ladder_step)(G(rung) *a, G(rung) *b, const F(t) *x)
{
    F(t) u, v, xx, zz;
    F(mul)(&u, &a->x, &b->z);
    F(mul)(&v, &b->x, &a->z);
    F(sqr)(&xx, &a->x);
    F(sqr)(&zz, &a->z);
    F(add)(&b->z, &u, &v);
    F(sqr)(&b->z, &b->z);
    F(mul)(&a->z, &xx, &zz);
    F(times_constant)(&zz, &zz, G(root_of_b));
    F(mul_add)(&b->x, x, &b->z, &u, &v);
    F(add)(&xx, &xx, &zz);
    F(sqr)(&a->x, &xx);
}

/* r = the point `low`, given high = low + (x, y), where neither x nor high's Z is 0.
 *
 * The x of a sum is (s1 * x2 + s2 * x1) / (x1 + x2)^2, which is solved here for s1. */
MC_FUNCTION void G(recover)(G(t) *r, const G(rung) *low, const G(rung) *high, const F(t) *x,
                            const F(t) *y)
{
    F(t) s, run, t, factor;
    F(sqr)(&s, x);
    F(add)(&s, &s, y);
    F(mul)(&s, &s, &high->z);
    F(mul)(&run, x, &low->z);
    F(add)(&run, &run, &low->x);
    F(sqr)(&run, &run);
    F(mul)(&t, &low->x, &low->z);
    F(mul_add)(&s, &high->x, &run, &s, &t);
    F(mul)(&factor, x, &high->z);
    F(mul)(&r->x, &low->x, &factor);
    F(mul)(&r->s, &s, &factor);
    F(mul)(&r->z, &low->z, &factor);
    F(mul)(&r->t, &r->x, &r->z);
}

/* r = k * a, for any point, and a big-endian k below 2^bits.
 *
 * Once the bits read so far spell n, `low` is n * a and `high` is (n + 1) * a. For the identity, x
 * is 0 and so the rungs are those of N: one of them is at infinity, and chooses the result. */
MC_FUNCTION void G(ladder)(G(t) *r, const G(t) *a, const uint8_t *k, size_t size, size_t bits)
{
    F(t) x, y;
    G(rung) low, high;
    G(t) special;
    mc_flag is_swapped = 0;
    G(to_affine)(&x, &y, a);
    F(set_one)(&low.x);
    F(set_zero)(&low.z);
    high.x = x;
    F(set_one)(&high.z);
    while (bits--) {
        const mc_flag bit = scalar_bit(k, size, bits);
        F(cswap)(&low.x, &high.x, is_swapped ^ bit);
        F(cswap)(&low.z, &high.z, is_swapped ^ bit);
        is_swapped = bit;
        G(ladder_step)(&low, &high, &x);
    }
    F(cswap)(&low.x, &high.x, is_swapped);
    F(cswap)(&low.z, &high.z, is_swapped);
    G(neg)(&special, a);
    G(recover)(r, &low, &high, &x, &y);
    G(cmov)(r, &special, F(is_zero)(&high.z));
    G(identity)(&special);
    G(cmov)(r, &special, F(is_zero)(&low.z));
}
