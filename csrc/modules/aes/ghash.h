/* The portable GHASH (NIST SP 800-38D, section 6.4). Like the field arithmetic, it is constant-time
 * wherever integer multiplication is. */
#ifndef MC_GHASH_H
#define MC_GHASH_H

#include "../../kernels/portable/carryless.h"
#include "../bytes.h"

/* Absorbs whole blocks. Read big-endian, a block has its coefficients reversed: so a product lies
 * one bit too low, and its low words are the ones to fold away, by x^128 = x^7 + x^2 + x + 1. */
MC_FUNCTION void portable_ghash(uint8_t state[16], const uint8_t h[16], const uint8_t *in,
                                size_t size)
{
    const uint64_t h1 = load64(h), h0 = load64(h + 8);
    uint64_t z[4], middle[2];
    z[3] = load64(state);
    z[2] = load64(state + 8);
    for (size_t at = 0; at < size; at += 16) {
        const uint64_t y1 = z[3] ^ load64(in + at), y0 = z[2] ^ load64(in + at + 8);
        clmul64(z, y0, h0);
        clmul64(z + 2, y1, h1);
        clmul64(middle, y0 ^ y1, h0 ^ h1);
        middle[0] ^= z[0] ^ z[2];
        middle[1] ^= z[1] ^ z[3];
        z[1] ^= middle[0];
        z[2] ^= middle[1];
        for (int i = 3; i > 0; i--) {
            z[i] = z[i] << 1 | z[i - 1] >> 63;
        }
        z[0] <<= 1;
        for (int i = 0; i < 2; i++) {
            z[i + 2] ^= z[i] ^ z[i] >> 1 ^ z[i] >> 2 ^ z[i] >> 7;
            z[i + 1] ^= z[i] << 63 ^ z[i] << 62 ^ z[i] << 57;
        }
    }
    store64(state, z[3]);
    store64(state + 8, z[2]);
    wipe(z, sizeof z);
    wipe(middle, sizeof middle);
}

#endif
