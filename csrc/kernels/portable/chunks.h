/* The portable kernel of binary fields, whose chunk is one word. ../binary_contract.h describes
 * each function. */
#ifndef MC_PORTABLE_CHUNKS_H
#define MC_PORTABLE_CHUNKS_H

#include "carryless.h"

#if MC_WORD == 64
typedef uint64_t mc_chunk;
#define MC_CHUNK_LOG 6
#elif MC_WORD == 32
typedef uint32_t mc_chunk;
#define MC_CHUNK_LOG 5
#else
typedef uint16_t mc_chunk;
#define MC_CHUNK_LOG 4
#endif

typedef struct {
    mc_chunk half[2];
} mc_product;

MC_INLINE mc_chunk chunk_load(const mc_limb *limbs)
{
    return (mc_chunk)*limbs;
}

MC_INLINE void chunk_store(mc_limb *limbs, mc_chunk a)
{
    *limbs = (mc_limb)a;
}

MC_INLINE mc_chunk chunk_fill(mc_limb limb)
{
    return (mc_chunk)limb;
}

MC_INLINE mc_chunk chunk_xor(mc_chunk a, mc_chunk b)
{
    return a ^ b;
}

MC_INLINE mc_chunk chunk_and(mc_chunk a, mc_chunk b)
{
    return a & b;
}

MC_INLINE mc_chunk chunk_between(mc_chunk low, mc_chunk high, int bits)
{
    return bits ? (mc_chunk)((mc_unsigned)low >> bits | (mc_unsigned)high << (MC_WORD - bits))
                : low;
}

/* Squaring moves bit e to bit 2e. Each step halves the runs of bits that are still together. */
MC_INLINE mc_chunk chunk_square(mc_chunk a, int is_high)
{
    mc_unsigned r = is_high ? (mc_unsigned)a >> MC_WORD / 2 : a & MC_LOW_BITS(MC_WORD / 2);
#if MC_WORD == 64
    r = (r | r << 16) & UINT64_C(0x0000ffff0000ffff);
#endif
#if MC_WORD >= 32
    r = (r | r << 8) & (mc_chunk)UINT64_C(0x00ff00ff00ff00ff);
#endif
    r = (r | r << 4) & (mc_chunk)UINT64_C(0x0f0f0f0f0f0f0f0f);
    r = (r | r << 2) & (mc_chunk)UINT64_C(0x3333333333333333);
    return (mc_chunk)((r | r << 1) & (mc_chunk)UINT64_C(0x5555555555555555));
}

MC_INLINE mc_product chunk_product(mc_chunk a, mc_chunk b, int is_short)
{
    mc_product r;
    (void)is_short;
#if MC_WORD == 64
    clmul64(r.half, a, b);
#else
    const uint64_t whole = MC_WORD == 32 ? clmul32(a, b) : clmul16((uint16_t)a, (uint16_t)b);
    r.half[0] = (mc_chunk)whole;
    r.half[1] = (mc_chunk)(whole >> MC_WORD);
#endif
    return r;
}

MC_INLINE mc_product product_xor(mc_product a, mc_product b)
{
    a.half[0] ^= b.half[0];
    a.half[1] ^= b.half[1];
    return a;
}

MC_INLINE mc_chunk product_half(mc_product a, int is_high)
{
    return a.half[is_high];
}

#endif
