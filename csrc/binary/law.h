/* Template: the group law G of y^2 + xy = x^3 + ax^2 + b over the binary field F.
 *
 * With s = x^2 + y, the curve is s^2 + sx + ax^2 = x^4 + b. A point is (X : S : Z), for x = X/Z and
 * s = S/Z^2, and keeps T = XZ. The identity is (1 : 1 : 0). The point N of order 2 is
 * (0 : sqrt(b) : 1). The law is Pornin's (ePrint 2022/1325; see also Kohel, EUROCRYPT 2017), moved
 * by N so that the identity is the curve's own.
 *
 * Coordinates are stored. Everything is constant-time, and outputs may alias inputs. */

typedef struct {
    F(t) x, s, z, t;
} G(t);

MC_FUNCTION void G(identity)(G(t) *r)
{
    F(set_one)(&r->x);
    F(set_one)(&r->s);
    F(set_zero)(&r->z);
    F(set_zero)(&r->t);
}

MC_FUNCTION void G(from_affine)(G(t) *r, const F(t) *x, const F(t) *y)
{
    F(t) square;
    F(sqr)(&square, x);
    F(add)(&r->s, &square, y);
    r->x = *x;
    r->t = *x;
    F(set_one)(&r->z);
}

/* Returns 0 for the point at infinity, whose x and y are then 0. */
MC_FUNCTION mc_flag G(to_affine)(F(t) *x, F(t) *y, const G(t) *a)
{
    F(t) inverse, t;
    F(inverse)(&inverse, &a->z);
    F(sqr)(&t, &a->x);
    F(add)(&t, &t, &a->s);
    F(mul)(x, &a->x, &inverse);
    F(sqr)(&inverse, &inverse);
    F(mul)(y, &t, &inverse);
    return 1 ^ F(is_zero)(&inverse);
}

MC_FUNCTION mc_flag G(equal)(const G(t) *a, const G(t) *b)
{
    F(t) x, s, t;
    F(mul_add)(&x, &a->x, &b->z, &b->x, &a->z);
    F(sqr)(&s, &b->z);
    F(sqr)(&t, &a->z);
    F(mul_add)(&s, &a->s, &s, &b->s, &t);
    return F(is_zero)(&x) & F(is_zero)(&s);
}

MC_FUNCTION void G(cmov)(G(t) *r, const G(t) *a, mc_flag flag)
{
    F(cmov)(&r->x, &a->x, flag);
    F(cmov)(&r->s, &a->s, flag);
    F(cmov)(&r->z, &a->z, flag);
    F(cmov)(&r->t, &a->t, flag);
}

MC_FUNCTION void G(neg)(G(t) *r, const G(t) *a)
{
    *r = *a;
    F(add)(&r->s, &r->s, &r->t);
}

/* r = the sum of a and a second point, but for r's T. That point has the S and T given, xx is the
 * product of both Xs, and zz that of both Zs. The result is (0 : 0 : 0) exactly when the points
 * differ by N, as no two of odd order do. */
MC_FUNCTION void G(sum_without_t)(G(t) *r, const G(t) *a, const F(t) *s, const F(t) *t,
                                  const F(t) *xx, const F(t) *zz)
{
    F(t) ss, d, e, f, g;
    F(sqr)(&f, xx);
    F(sqr)(&g, zz);
    F(add)(&d, &a->s, &a->t);
    F(add)(&e, s, t);
    F(mul)(&ss, &a->s, s);
    F(mul)(&d, &d, &e);
    F(times_constant)(&g, &g, G(b));
    F(add)(&r->z, &d, &ss);
    if (G(HAS_A)) {
        F(mul)(&e, &a->t, t);
        F(times_constant)(&e, &e, G(a));
        F(add)(&ss, &ss, &e);
        F(add)(&d, &d, &e);
    }
    F(add)(&r->x, &f, &g);
    F(mul_add)(&r->s, &f, &ss, &g, &d);
}

/* r = a + b, but for r's T, unless the points differ by N. */
MC_INLINE void G(add_without_t)(G(t) *r, const G(t) *a, const G(t) *b)
{
    F(t) xx, zz;
    F(mul)(&xx, &a->x, &b->x);
    F(mul)(&zz, &a->z, &b->z);
    G(sum_without_t)(r, a, &b->s, &b->t, &xx, &zz);
}

/* A point never differs from itself by N, so this has no exceptions. With U = X^2 + sqrt(b) Z^2, it
 * is (U^2 : (US + (sqrt(b) Z^2 + sqrt(a) U) T)^2 : T^2). */
MC_FUNCTION void G(double)(G(t) *r, const G(t) *a)
{
    F(t) u, v, w;
    F(sqr)(&v, &a->z);
    F(sqr)(&u, &a->x);
    F(times_constant)(&v, &v, G(root_of_b));
    F(sqr)(&r->z, &a->t);
    F(add)(&u, &u, &v);
    F(times_constant)(&w, &u, G(root_of_a));
    F(add)(&v, &v, &w);
    F(sqr)(&r->x, &u);
    F(mul_add)(&v, &u, &a->s, &v, &a->t);
    F(mul)(&r->t, &r->x, &r->z);
    F(sqr)(&r->s, &v);
}

MC_FUNCTION void G(double_times)(G(t) *r, int n)
{
    while (n--) {
        G(double)(r, r);
    }
}

/* r += N, which is (sqrt(b) Z : sqrt(b) (S + T) : X). */
MC_FUNCTION void G(add_order_two)(G(t) *r)
{
    const F(t) x = r->x;
    F(add)(&r->s, &r->s, &r->t);
    F(times_constant)(&r->x, &r->z, G(root_of_b));
    F(times_constant)(&r->s, &r->s, G(root_of_b));
    F(times_constant)(&r->t, &r->t, G(root_of_b));
    r->z = x;
}

/* r = a + b, for any points. If they differ by N, that is 2a + N. */
MC_FUNCTION void G(add)(G(t) *r, const G(t) *a, const G(t) *b, int proven)
{
    G(t) other;
    if (!proven) {
        G(double)(&other, a);
        G(add_order_two)(&other);
    }
    G(add_without_t)(r, a, b);
    F(mul)(&r->t, &r->x, &r->z);
    if (!proven) {
        G(cmov)(r, &other, F(is_zero)(&r->x) & F(is_zero)(&r->z));
    }
}

/* Frobenius, which keeps points on a Koblitz curve. No other curve calls it. */
MC_FUNCTION void G(endomorphism)(G(t) *r, const G(t) *a)
{
    F(sqr)(&r->x, &a->x);
    F(sqr)(&r->s, &a->s);
    F(sqr)(&r->z, &a->z);
    F(sqr)(&r->t, &a->t);
}

/* A point with X = 1, whose T is then its Z. Every point but N has one, so the identity needs no
 * flag. */
typedef struct {
    F(t) s, z;
} G(entry);

MC_INLINE void G(entry_identity)(G(entry) *r)
{
    F(set_one)(&r->s);
    F(set_zero)(&r->z);
}

MC_INLINE void G(entry_cmov)(G(entry) *r, const G(entry) *a, mc_flag flag)
{
    F(cmov)(&r->s, &a->s, flag);
    F(cmov)(&r->z, &a->z, flag);
}

MC_INLINE void G(entry_neg)(G(entry) *r, const G(entry) *a)
{
    F(add)(&r->s, &a->s, &a->z);
    r->z = a->z;
}

MC_INLINE void G(entry_frobenius)(G(entry) *r)
{
    F(sqr)(&r->s, &r->s);
    F(sqr)(&r->z, &r->z);
}

/* r += a, where both are in the subgroup. It is `add` less one product. */
MC_FUNCTION void G(add_entry)(G(t) *r, const G(entry) *a)
{
    F(t) zz;
    F(mul)(&zz, &r->z, &a->z);
    G(sum_without_t)(r, r, &a->s, &a->z, &r->x, &zz);
    F(mul)(&r->t, &r->x, &r->z);
}

/* Makes entries of points in the subgroup, with one inversion (Montgomery's trick). Until an entry
 * is written, its z holds the product of the Xs before it. r does not overlap the points. */
MC_FUNCTION void G(to_entries)(G(entry) *r, const G(t) *points, size_t count)
{
    F(t) inverse, t;
    F(set_one)(&inverse);
    for (size_t i = 0; i < count; i++) {
        r[i].z = inverse;
        F(mul)(&inverse, &inverse, &points[i].x);
    }
    F(inverse)(&inverse, &inverse);
    for (size_t i = count; i--;) {
        F(mul)(&t, &inverse, &r[i].z);
        F(mul)(&inverse, &inverse, &points[i].x);
        F(mul)(&r[i].z, &points[i].z, &t);
        F(sqr)(&t, &t);
        F(mul)(&r[i].s, &points[i].s, &t);
    }
}
