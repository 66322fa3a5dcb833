/* Template: what the templates of every field call, and is trivial in the field F of characteristic
 * 2. Here -a is a, and no sum has a carry to put off. */

MC_INLINE void F(sub)(F(t) *r, const F(t) *a, const F(t) *b)
{
    F(add)(r, a, b);
}

/* It is not inlined, as an entry point must hold no secret in its own frame. */
MC_FUNCTION void F(flip)(F(t) *r, const F(t) *a)
{
    *r = *a;
}

MC_INLINE void F(trim)(F(t) *r)
{
    (void)r;
}

MC_INLINE void F(fit)(F(t) *r, int excess)
{
    (void)r, (void)excess;
}

MC_INLINE void F(set_zero)(F(t) *r)
{
    memset(r, 0, sizeof *r);
}

/* Every element is a square. */
MC_INLINE mc_flag F(is_square)(const F(t) *a)
{
    (void)a;
    return 1;
}
