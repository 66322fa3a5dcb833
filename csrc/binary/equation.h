/* Template: the equation of the binary curve G over the field F, and the signs of SEC 1, section
 * 2.3.4. With y = xv, the equation is v^2 + v = x + a + b/x^2, and a point's sign is that of v.
 *
 * Inputs and results are stored, and no output aliases an input. Everything is constant-time. */

/* r = x + a + b/x^2, given 1/x. */
MC_FUNCTION void G(right_side)(F(t) *r, const F(t) *x, const F(t) *inverse)
{
    F(sqr)(r, inverse);
    F(times_constant)(r, r, G(b));
    F(add)(r, r, x);
    F(add_limbs)(r, r, G(equation_a));
}

/* Returns whether a point has this x, given 1/x or 0 for 0. If so, y is that of the one with this
 * sign. For x = 0 it is N's, whatever the sign. */
MC_FUNCTION mc_flag G(lift)(F(t) *y, const F(t) *x, const F(t) *inverse, mc_flag sign)
{
    F(t) c, v, other;
    const mc_flag is_zero = F(is_zero)(x);
    G(right_side)(&c, x, inverse);
    F(half_trace)(&v, &c);
    F(mul)(y, x, &v);
    F(add)(&other, y, x);
    F(cmov)(y, &other, F(sign)(&v) ^ sign);
    F(set_one)(&other);
    F(times_constant)(&other, &other, G(root_of_b));
    F(cmov)(y, &other, is_zero);
    return is_zero | (1 ^ F(trace)(&c));
}

/* As `lift`, from x alone. */
MC_FUNCTION mc_flag G(y_from_x)(F(t) *y, const F(t) *x, mc_flag sign)
{
    F(t) inverse;
    F(inverse)(&inverse, x);
    return G(lift)(y, x, &inverse, sign);
}

/* Returns the sign of a point. That of N is 0. */
MC_FUNCTION mc_flag G(sign)(const F(t) *x, const F(t) *y)
{
    F(t) v;
    F(inverse)(&v, x);
    F(mul)(&v, &v, y);
    return F(sign)(&v);
}

MC_FUNCTION mc_flag G(is_on_curve)(const F(t) *x, const F(t) *y)
{
    F(t) sum, square, shifted;
    F(add)(&sum, x, y);
    F(sqr)(&square, x);
    F(add_limbs)(&shifted, x, G(equation_a));
    F(mul_add)(&sum, &sum, y, &square, &shifted);
    F(add_limbs)(&sum, &sum, G(equation_b));
    return F(is_zero)(&sum);
}

/* Returns whether a point of the curve can be halved once or, for a cofactor of 4, twice.
 *
 * It is a double exactly if trace(x + a) = 0. The tangent at a half then has a slope v with
 * v^2 + v = x + a, and that half's x is the root of y + (v + 1)x (Knudsen, ASIACRYPT 1999). With a
 * cofactor of 4 the trace of a is 0, and so is that of x. */
MC_FUNCTION mc_flag G(is_member)(const F(t) *x, const F(t) *y)
{
    F(t) t;
    F(add_limbs)(&t, x, G(equation_a));
    mc_flag traces = F(trace)(&t);
    if (G(COFACTOR) == 4) {
        F(half_trace)(&t, &t);
        F(mul)(&t, &t, x);
        F(add)(&t, &t, y);
        traces |= F(trace)(&t);
    }
    return 1 ^ traces;
}
