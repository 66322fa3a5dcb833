/* Template: reading a point of the binary curve G from the bytes of its coordinates, as
 * group/reading.h does on other curves. Constant-time, but for the verdict. */
#include "../interface.h"
#include "../wipe.h"

/* Reads x, and reads or finds y. Returns a verdict. Any rule with a sign is G(sign). */
MC_FUNCTION int G(complete)(F(t) *x, F(t) *y, const uint8_t *x_bytes, const uint8_t *y_bytes,
                            int rule, mc_flag sign)
{
    if (!declassified(F(decode)(x, x_bytes) & (y_bytes ? F(decode)(y, y_bytes) : 1))) {
        return MC_UNREDUCED;
    }
    if (!y_bytes) {
        if (!declassified(G(y_from_x)(y, x, sign))) {
            return MC_NO_ROOT;
        }
        /* The point of order 2, if there is one, has no other sign. */
        const mc_flag has_no_sign = G(COFACTOR) % 2 ? 0 : F(is_zero)(x) & sign;
        return declassified(has_no_sign) ? MC_NO_SIGN : MC_ON_CURVE;
    }
    if (!declassified(G(is_on_curve)(x, y))) {
        return MC_OFF_CURVE;
    }
    return rule != MC_UNSIGNED && declassified(G(sign)(x, y) ^ sign) ? MC_WRONG_SIGN : MC_ON_CURVE;
}

MC_FUNCTION int G(read)(G(t) *r, F(t) *x, F(t) *y, const uint8_t *x_bytes, const uint8_t *y_bytes,
                        int rule, mc_flag sign, int test)
{
    const int verdict = G(complete)(x, y, x_bytes, y_bytes, rule, sign);
    if (verdict != MC_ON_CURVE) {
        return verdict;
    }
    G(from_affine)(r, x, y);
    return test && declassified(G(is_member)(x, y)) ? MC_MEMBER : MC_ON_CURVE;
}
