/* Template: the map from the binary field F to the curve G. Inputs are stored. Constant-time. */

/* Shallue and van de Woestijne's map in characteristic 2 (ANTS 2006), as Aranha et al. state it
 * (ePrint 2014/486, section 2). The candidates for x are the three G(map_factors) times
 * c = u^2 + u + a. At least one is a point's, and the first such is taken, with the sign of u. If c
 * is 0, that is N. */
MC_FUNCTION void G(map_one)(G(t) *r, const F(t) *u)
{
    F(t) c, over_c, x, over_x, candidate, over_candidate, t;
    F(sqr)(&c, u);
    F(add)(&c, &c, u);
    F(add_limbs)(&c, &c, G(equation_a));
    F(inverse)(&over_c, &c);
    F(set_zero)(&x);
    F(set_zero)(&over_x);
    for (int i = 3; i--;) {
        F(mul_limbs)(&candidate, &c, &G(map_factors)[i * F(LIMBS)]);
        F(mul_limbs)(&over_candidate, &over_c, &G(map_inverses)[i * F(LIMBS)]);
        G(right_side)(&t, &candidate, &over_candidate);
        const mc_flag has_point = 1 ^ F(trace)(&t);
        F(cmov)(&x, &candidate, has_point);
        F(cmov)(&over_x, &over_candidate, has_point);
    }
    G(lift)(&t, &x, &over_x, F(sign)(u));
    G(from_affine)(r, &x, &t);
}
