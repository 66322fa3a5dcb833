/* The kernel of binary fields on PCLMULQDQ, whose chunk is a 128-bit vector. ../binary_contract.h
 * describes each function.
 *
 * Every function after this header may use PCLMULQDQ and SSSE3, until the generated file ends with
 * MC_END_CLMUL. */
#ifndef MC_CLMUL_CHUNKS_H
#define MC_CLMUL_CHUNKS_H

#include <tmmintrin.h>
#include <wmmintrin.h>

#include "../../word.h"

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("pclmul,ssse3"))), apply_to = function)
#define MC_END_CLMUL _Pragma("clang attribute pop")
#else
#pragma GCC target("pclmul,ssse3")
#define MC_END_CLMUL
#endif

typedef __m128i mc_chunk;
#define MC_CHUNK_LOG 7

/* Karatsuba's three products: of the low limbs, of the high ones, and of the sums of both. They are
 * put together only once for a whole column. */
typedef struct {
    __m128i low, high, sums;
} mc_product;

MC_INLINE mc_chunk chunk_load(const mc_limb *limbs)
{
    return _mm_loadu_si128((const void *)limbs);
}

MC_INLINE void chunk_store(mc_limb *limbs, mc_chunk a)
{
    _mm_storeu_si128((void *)limbs, a);
}

MC_INLINE mc_chunk chunk_fill(mc_limb limb)
{
    return _mm_set1_epi64x(limb);
}

MC_INLINE mc_chunk chunk_xor(mc_chunk a, mc_chunk b)
{
    return a ^ b;
}

MC_INLINE mc_chunk chunk_and(mc_chunk a, mc_chunk b)
{
    return a & b;
}

/* These shifts act on each limb alone, and one by 64 gives 0. */
MC_INLINE mc_chunk chunk_between(mc_chunk low, mc_chunk high, int bits)
{
    const __m128i middle = _mm_alignr_epi8(high, low, 8);
    return _mm_srli_epi64(bits < 64 ? low : middle, bits & 63) ^
           _mm_slli_epi64(bits < 64 ? middle : high, 64 - (bits & 63));
}

MC_INLINE mc_chunk chunk_square(mc_chunk a, int is_high)
{
    return is_high ? _mm_clmulepi64_si128(a, a, 0x11) : _mm_clmulepi64_si128(a, a, 0);
}

MC_INLINE mc_product chunk_product(mc_chunk a, mc_chunk b, int is_short)
{
    const __m128i low = _mm_clmulepi64_si128(a, b, 0);
    mc_product r = {low, _mm_setzero_si128(), low};
    if (!is_short) {
        r.high = _mm_clmulepi64_si128(a, b, 0x11);
        /* The low limb of the first is a's sum, and the high one is b's. */
        const __m128i sums = _mm_unpacklo_epi64(a, b) ^ _mm_unpackhi_epi64(a, b);
        r.sums = _mm_clmulepi64_si128(sums, sums, 0x10);
    }
    return r;
}

MC_INLINE mc_product chunk_times_limb(mc_chunk a, mc_limb b, int is_short)
{
    const __m128i zero = _mm_setzero_si128(), factor = _mm_set_epi64x(0, b);
    const __m128i low = _mm_clmulepi64_si128(a, factor, 0);
    const __m128i middle = is_short ? zero : _mm_clmulepi64_si128(a, factor, 0x01);
    const mc_product r = {low, zero, low ^ middle};
    return r;
}

MC_INLINE mc_product product_xor(mc_product a, mc_product b)
{
    const mc_product r = {a.low ^ b.low, a.high ^ b.high, a.sums ^ b.sums};
    return r;
}

MC_INLINE mc_chunk product_half(mc_product a, int is_high)
{
    const __m128i middle = a.sums ^ a.low ^ a.high;
    return is_high ? a.high ^ _mm_srli_si128(middle, 8) : a.low ^ _mm_slli_si128(middle, 8);
}

#endif
