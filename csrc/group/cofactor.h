/* Template: the steps of hashing to the group G over the field F that follow its `map_one`.
 *
 * Values are stored, and need not be in the subgroup. Constant-time; r may alias a. */

MC_FUNCTION void G(clear_cofactor)(G(t) *r, const G(t) *a)
{
    const G(t) input = *a;
    G(run)(r, &input, &G(clearing));
}

#if G(MAP)
MC_FUNCTION void G(map_sum)(G(t) *r, const F(t) *u0, const F(t) *u1)
{
    G(map_one)(r, u0);
    if (u1) {
        G(t) second;
        G(map_one)(&second, u1);
        G(add)(r, r, &second, 0);
    }
}
#endif
