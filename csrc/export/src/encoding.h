/* Template: the "miracl" format of the points G over the field F, which is SEC 1's (section 2.3.3),
 * or x alone on a Montgomery curve. Constant time, but for whether a point is at infinity. */

/* G(find_y) returns whether a point has this x and this sign, and makes y that point's. */
#if IS_BINARY
MC_INLINE mc_flag G(find_y)(F(t) *y, const F(t) *x, mc_flag sign)
{
    const mc_flag has_no_sign = G(COFACTOR) % 2 ? 0 : F(is_zero)(x) & sign;
    return G(y_from_x)(y, x, sign) & (1 ^ has_no_sign);
}
#else
MC_INLINE mc_flag G(find_y)(F(t) *y, const F(t) *x, mc_flag sign)
{
    F(t) square;
    G(y_squared)(&square, x);
    const mc_flag has_root = F(root)(y, &square);
    if (G(IS_MONTGOMERY)) {
        return has_root;
    }
    F(set_sign)(y, sign);
    return has_root & (1 ^ F(sign)(y) ^ sign);
}

MC_INLINE mc_flag G(is_on_curve)(const F(t) *x, const F(t) *y)
{
    F(t) square, t;
    G(y_squared)(&square, x);
    F(sqr)(&t, y);
    return F(equal)(&t, &square);
}

MC_INLINE mc_flag G(sign)(const F(t) *x, const F(t) *y)
{
    (void)x;
    return F(sign)(y);
}
#endif

/* Returns whether the bytes are a point of the curve. r is made of stored values even if not. */
MC_FUNCTION mc_flag G(decode)(G(t) *r, const uint8_t *bytes, size_t size)
{
    F(t) x, y;
    if (size != API(BYTES) &&size != API(COMPRESSED_BYTES)) {
        G(identity)(r);
        return size == 1 && !G(IS_EDWARDS) &&!G(IS_MONTGOMERY) ? limb_is_zero(bytes[0]) : 0;
    }
    mc_flag valid = F(decode)(&x, bytes + !G(IS_MONTGOMERY));
    if (G(IS_MONTGOMERY)) {
        valid &= G(find_y)(&y, &x, 0);
    } else if (size == API(COMPRESSED_BYTES)) {
        valid &= G(find_y)(&y, &x, bytes[0] & 1) & limb_is_zero((mc_limb)((bytes[0] >> 1) ^ 1));
    } else {
        valid &= F(decode)(&y, bytes + 1 + F(BYTES)) & limb_is_zero((mc_limb)(bytes[0] ^ 4));
        valid &= G(is_on_curve)(&x, &y);
    }
    G(from_affine)(r, &x, &y);
    return valid;
}

MC_FUNCTION size_t G(encode)(uint8_t *bytes, const G(t) *a, int compressed)
{
    F(t) x, y;
    mc_flag is_finite = G(to_affine)(&x, &y, a);
    if (G(IS_MONTGOMERY)) {
        F(set_zero)(&y);
        F(cmov)(&x, &y, 1 ^ is_finite);
        F(encode)(bytes, &x);
        return API(BYTES);
    }
    MC_DECLASSIFY(&is_finite, sizeof is_finite);
    if (!is_finite) {
        bytes[0] = 0;
        return 1;
    }
    F(encode)(bytes + 1, &x);
    if (compressed) {
        bytes[0] = (uint8_t)(2 + G(sign)(&x, &y));
        return API(COMPRESSED_BYTES);
    }
    bytes[0] = 4;
    F(encode)(bytes + 1 + F(BYTES), &y);
    return API(BYTES);
}
