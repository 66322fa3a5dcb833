/* Template: sums, products and remainders of the polynomials of the binary field F, on the chunks
 * of any kernel.
 *
 * A value is stored if its degree is below F(BITS), which is m. Inputs and results are stored
 * unless stated, and an output may alias an input of its own type. Everything is constant-time:
 * branches and indices follow from the field alone, and unrolling removes them. */
#include "../kernels/binary_contract.h"
#include "../kernels/bounds.h"

enum {
    F(CHUNKS) = F(LIMBS) / MC_CHUNK_LIMBS,
    /* Whether the top chunk uses only its lowest limb. */
    F(ENDS_SHORT) = F(BITS) <= (F(CHUNKS) - 1) * MC_CHUNK_BITS + MC_WORD,
    /* A wide value's degree is below this. It is a product, or what `read` gave. */
    F(WIDE_BITS) = MC_MAX(2 * F(BITS) - 1, 8 * F(BYTES))
};

typedef struct {
    mc_limb limb[F(LIMBS)];
} F(t);

typedef struct {
    mc_chunk chunk[2 * F(CHUNKS)];
} F(wide_t);

MC_INLINE mc_chunk F(get)(const F(t) *a, int index)
{
    return chunk_load(&a->limb[index * MC_CHUNK_LIMBS]);
}

MC_INLINE void F(put)(F(t) *r, int index, mc_chunk a)
{
    chunk_store(&r->limb[index * MC_CHUNK_LIMBS], a);
}

/* Reads a generated constant. */
MC_INLINE void F(load)(F(t) *r, const mc_limb *limbs)
{
    memcpy(r->limb, limbs, sizeof r->limb);
}

MC_INLINE void F(add)(F(t) *r, const F(t) *a, const F(t) *b)
{
    MC_UNROLL
    for (int i = 0; i < F(CHUNKS); i++) {
        F(put)(r, i, chunk_xor(F(get)(a, i), F(get)(b, i)));
    }
}

MC_INLINE void F(wide_add)(F(wide_t) *r, const F(wide_t) *a, const F(wide_t) *b)
{
    MC_UNROLL
    for (int i = 0; i < 2 * F(CHUNKS); i++) {
        r->chunk[i] = chunk_xor(a->chunk[i], b->chunk[i]);
    }
}

/* r = a if the flag is set. */
MC_INLINE void F(cmov)(F(t) *r, const F(t) *a, mc_flag flag)
{
    const mc_chunk mask = chunk_fill(flag_mask(flag));
    MC_UNROLL
    for (int i = 0; i < F(CHUNKS); i++) {
        const mc_chunk old = F(get)(r, i);
        F(put)(r, i, chunk_xor(old, chunk_and(chunk_xor(old, F(get)(a, i)), mask)));
    }
}

/* Exchanges a and b if the flag is set. */
MC_INLINE void F(cswap)(F(t) *a, F(t) *b, mc_flag flag)
{
    const mc_chunk mask = chunk_fill(flag_mask(flag));
    MC_UNROLL
    for (int i = 0; i < F(CHUNKS); i++) {
        const mc_chunk x = F(get)(a, i), y = F(get)(b, i);
        const mc_chunk difference = chunk_and(chunk_xor(x, y), mask);
        F(put)(a, i, chunk_xor(x, difference));
        F(put)(b, i, chunk_xor(y, difference));
    }
}

/* r = a * b, with one product for each pair of chunks, as a_i * b_j + a_j * b_i is
 * (a_i + a_j)(b_i + b_j) + a_i * b_i + a_j * b_j (Weimerskirch and Paar, ePrint 2006/224). The last
 * two terms of all of a column's pairs make a run of the diagonal, whose sum is kept. */
MC_INLINE void F(mul_wide)(F(wide_t) *r, const F(t) *a, const F(t) *b)
{
    enum { N = F(CHUNKS) };
    mc_product diagonal[N];
    MC_UNROLL
    for (int i = 0; i < N; i++) {
        diagonal[i] = chunk_product(F(get)(a, i), F(get)(b, i), F(ENDS_SHORT) &&i == N - 1);
    }
    mc_product run = diagonal[0];
    r->chunk[0] = product_half(run, 0);
    r->chunk[1] = product_half(run, 1);
    MC_UNROLL
    for (int k = 1; k < 2 * N - 1; k++) {
        mc_product column = run = product_xor(run, diagonal[k < N ? k : k - N]);
        MC_UNROLL
        for (int i = 0; i < N; i++) {
            if (i < k - i && k - i < N) {
                const mc_chunk x = chunk_xor(F(get)(a, i), F(get)(a, k - i));
                const mc_chunk y = chunk_xor(F(get)(b, i), F(get)(b, k - i));
                column = product_xor(column, chunk_product(x, y, 0));
            }
        }
        r->chunk[k] = chunk_xor(r->chunk[k], product_half(column, 0));
        r->chunk[k + 1] = product_half(column, 1);
    }
}

MC_INLINE void F(sqr_wide)(F(wide_t) *r, const F(t) *a)
{
    MC_UNROLL
    for (int i = 0; i < F(CHUNKS); i++) {
        r->chunk[2 * i] = chunk_square(F(get)(a, i), 0);
        r->chunk[2 * i + 1] = chunk_square(F(get)(a, i), 1);
    }
}

/* Returns the chunk that starts at any bit, even a negative one, of a polynomial a whose degree is
 * below `length`. It reads only the chunks that such a polynomial needs. */
MC_INLINE mc_chunk F(chunk_at)(const mc_chunk *a, int length, int bit)
{
    const int index = bit >> MC_CHUNK_LOG, last = (length - 1) >> MC_CHUNK_LOG;
    const mc_chunk zero = chunk_fill(0);
    if (bit >= length || bit <= -MC_CHUNK_BITS) {
        return zero;
    }
    return chunk_between(index < 0 ? zero : a[index], index < last ? a[index + 1] : zero,
                         bit & (MC_CHUNK_BITS - 1));
}

/* Returns one chunk of the product of a, whose degree is below `length`, and the tail: the terms of
 * the field's polynomial below z^m. */
MC_INLINE mc_chunk F(times_tail)(const mc_chunk *a, int length, int index)
{
    mc_chunk sum = chunk_fill(0);
#if FOLDS_BY_PRODUCT
    MC_UNROLL
    for (int is_high = 0; is_high < 2; is_high++) {
        const int at = index - is_high, left = length - at * MC_CHUNK_BITS;
        if (at >= 0 && left > 0) {
            const mc_product product = chunk_times_limb(a[at], F(TAIL), left <= MC_WORD);
            sum = chunk_xor(sum, product_half(product, is_high));
        }
    }
#else
    MC_UNROLL
    for (size_t j = 0; j < sizeof F(exponents) / sizeof F(exponents)[0]; j++) {
        sum = chunk_xor(sum, F(chunk_at)(a, length, index * MC_CHUNK_BITS - F(exponents)[j]));
    }
#endif
    return sum;
}

/* Replaces z^m in t with the tail. The degree of t is below `length`, and then
 * below m or `length` - F(GAP), whichever is more. */
MC_INLINE void F(fold)(mc_chunk *t, int length)
{
    enum { N = F(CHUNKS) };
    const mc_chunk zero = chunk_fill(0);
    mc_chunk high[N];
    MC_UNROLL
    for (int i = 0; i < N; i++) {
        high[i] = F(chunk_at)(t, length, F(BITS) + i * MC_CHUNK_BITS);
    }
    t[N - 1] =
        chunk_and(t[N - 1], chunk_between(chunk_fill(-1), zero, N * MC_CHUNK_BITS - F(BITS)));
    MC_UNROLL
    for (int i = 0; i < 2 * N; i++) {
        if (i * MC_CHUNK_BITS < length - F(GAP)) {
            t[i] = chunk_xor(i < N ? t[i] : zero, F(times_tail)(high, length - F(BITS), i));
        }
    }
}

/* r = a modulo the field's polynomial, whose second exponent is F(GAP) below m. */
MC_INLINE void F(narrow)(F(t) *r, const F(wide_t) *a)
{
    F(wide_t) t = *a;
    MC_UNROLL
    for (int length = F(WIDE_BITS); length > F(BITS); length -= F(GAP)) {
        F(fold)(t.chunk, length);
    }
    MC_UNROLL
    for (int i = 0; i < F(CHUNKS); i++) {
        F(put)(r, i, t.chunk[i]);
    }
}

MC_FUNCTION mc_flag F(is_zero)(const F(t) *a)
{
    mc_limb any = 0;
    for (int i = 0; i < F(LIMBS); i++) {
        any |= a->limb[i];
    }
    return limb_is_zero(any);
}

/* Returns the constant term. */
MC_FUNCTION mc_flag F(sign)(const F(t) *a)
{
    return (mc_flag)a->limb[0] & 1;
}

/* Returns the sum of a^(2^j) for j < m. It is linear, and F(trace_mask) has that of each z^e. */
MC_FUNCTION mc_flag F(trace)(const F(t) *a)
{
    mc_limb sum = 0;
    for (int i = 0; i < F(LIMBS); i++) {
        sum ^= a->limb[i] & F(trace_mask)[i];
    }
    for (int shift = MC_WORD / 2; shift; shift >>= 1) {
        sum ^= sum >> shift;
    }
    return (mc_flag)sum & 1;
}

/* Reads at most F(BYTES) big-endian bytes. r need not be stored, and may only be multiplied by 1.
 */
MC_INLINE void F(read)(F(t) *r, const uint8_t *bytes, size_t size)
{
    memset(r, 0, sizeof *r);
    for (size_t i = 0; i < size; i++) {
        mc_limb *const limb = &r->limb[i / sizeof(mc_limb)];
        *limb |= (mc_limb)((mc_unsigned)bytes[size - 1 - i] << 8 * (i % sizeof(mc_limb)));
    }
}

/* Writes F(BYTES) big-endian bytes. */
MC_FUNCTION void F(encode)(uint8_t *bytes, const F(t) *a)
{
    for (size_t i = 0; i < F(BYTES); i++) {
        const mc_limb limb = a->limb[i / sizeof(mc_limb)];
        bytes[F(BYTES) - 1 - i] = (uint8_t)(limb >> 8 * (i % sizeof(mc_limb)));
    }
}

MC_INLINE void F(require_stored)(const F(t) *a)
{
    MC_REQUIRE(a->limb[F(BITS) / MC_WORD] >> F(BITS) % MC_WORD == 0);
    (void)a;
}
