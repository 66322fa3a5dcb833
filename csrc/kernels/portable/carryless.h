/* Carry-less products of words, from ordinary products and with no table. Like the field
 * arithmetic, they are constant-time wherever integer multiplication is.
 *
 * Each factor keeps only every third or fourth bit. A column then sums so few terms that its
 * carries stay within the gap above it, which is masked away. */
#ifndef MC_CARRYLESS_H
#define MC_CARRYLESS_H

#include "../../word.h"

/* A column sums at most 6 terms. */
MC_INLINE uint32_t clmul16(uint16_t a, uint16_t b)
{
    const uint32_t comb = UINT32_C(0x49249249);
    uint32_t r = 0;
    for (int k = 0; k < 3; k++) {
        uint32_t sum = 0;
        for (int i = 0; i < 3; i++) {
            sum ^= (a & comb << i) * (b & comb << (k < i ? k + 3 - i : k - i));
        }
        r |= sum & comb << k;
    }
    return r;
}

/* A column sums at most 8 terms. */
MC_INLINE uint64_t clmul32(uint32_t a, uint32_t b)
{
    uint64_t r = 0;
    MC_UNROLL
    for (int k = 0; k < 4; k++) {
        uint64_t sum = 0;
        MC_UNROLL
        for (int i = 0; i < 4; i++) {
            const uint32_t comb = UINT32_C(0x11111111);
            sum ^= MC_PRODUCT(uint64_t, a &comb << i, b & comb << ((k + 4 - i) & 3));
        }
        r |= sum & UINT64_C(0x1111111111111111) << k;
    }
    return r;
}

/* The low word is first. */
MC_FUNCTION void clmul64(uint64_t r[2], uint64_t a, uint64_t b)
{
#if MC_HAS_INT128
    /* Without the low four bits of a, a column sums at most 15 terms. Those four fit in b's gaps,
     * so their products have no carries at all. */
    __extension__ typedef unsigned __int128 wide;
    const uint64_t comb = UINT64_C(0x1111111111111111), few = a & 15, rest = a ^ few;
    uint64_t low = 0, high = 0;
    MC_UNROLL
    for (int k = 0; k < 4; k++) {
        const wide exact = (wide)few * (b & comb << k);
        wide sum = 0;
        MC_UNROLL
        for (int i = 0; i < 4; i++) {
            sum ^= (wide)(rest & comb << i) * (b & comb << ((k + 4 - i) & 3));
        }
        low ^= (uint64_t)exact ^ ((uint64_t)sum & comb << k);
        high ^= (uint64_t)(exact >> 64) ^ ((uint64_t)(sum >> 64) & comb << k);
    }
    r[0] = low;
    r[1] = high;
#else
    /* Karatsuba's method. */
    const uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32);
    const uint32_t b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
    const uint64_t low = clmul32(a0, b0), high = clmul32(a1, b1);
    const uint64_t middle = clmul32(a0 ^ a1, b0 ^ b1) ^ low ^ high;
    r[0] = low ^ middle << 32;
    r[1] = high ^ middle >> 32;
#endif
}

#endif
