/* What a kernel gives for binary fields. Its `chunks.h` comes first, so the compiler holds it to
 * these declarations. It has also defined
 *
 *   mc_chunk        a polynomial over GF(2) that fills a register, with z^e at bit e
 *   MC_CHUNK_LOG    a chunk has 2^MC_CHUNK_LOG bits, which are one limb or two
 *   mc_product      a sum of products of two chunks, in any form
 *
 * No branch or address depends on a chunk or a limb. An int is public. */
#ifndef MC_BINARY_CONTRACT_H
#define MC_BINARY_CONTRACT_H

enum { MC_CHUNK_BITS = 1 << MC_CHUNK_LOG, MC_CHUNK_LIMBS = MC_CHUNK_BITS / MC_WORD };

/* The lowest limb is first. They need only a limb's alignment. */
static mc_chunk chunk_load(const mc_limb *limbs);
static void chunk_store(mc_limb *limbs, mc_chunk a);

/* Returns the chunk whose every limb is this one. */
static mc_chunk chunk_fill(mc_limb limb);

static mc_chunk chunk_xor(mc_chunk a, mc_chunk b);
static mc_chunk chunk_and(mc_chunk a, mc_chunk b);

/* Returns the chunk that starts so many bits up `low` and ends in `high`, for 0 <= bits <
 * MC_CHUNK_BITS. */
static mc_chunk chunk_between(mc_chunk low, mc_chunk high, int bits);

/* Returns the low or the high chunk of a^2. */
static mc_chunk chunk_square(mc_chunk a, int is_high);

/* Returns a * b. `is_short` promises that neither has more than its lowest limb. */
static mc_product chunk_product(mc_chunk a, mc_chunk b, int is_short);

#if FOLDS_BY_PRODUCT
/* As `chunk_product`, where b is one limb. Only a kernel whose products are quick has it. */
static mc_product chunk_times_limb(mc_chunk a, mc_limb b, int is_short);
#endif

static mc_product product_xor(mc_product a, mc_product b);

/* Returns the low or the high chunk of a. */
static mc_chunk product_half(mc_product a, int is_high);

#endif
