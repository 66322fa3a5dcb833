/* Template: the entries of multiply.h as whole values of G, for a group with no shorter form. */

typedef G(t) G(entry);

MC_INLINE void G(to_entries)(G(entry) *r, const G(t) *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        r[i] = values[i];
    }
}

MC_INLINE void G(entry_identity)(G(entry) *r)
{
    G(identity)(r);
}

MC_INLINE void G(entry_cmov)(G(entry) *r, const G(entry) *a, mc_flag flag)
{
    G(cmov)(r, a, flag);
}

MC_INLINE void G(entry_neg)(G(entry) *r, const G(entry) *a)
{
    G(neg)(r, a);
}

MC_INLINE void G(add_entry)(G(t) *r, const G(entry) *a)
{
    G(add)(r, r, a, 1);
}
