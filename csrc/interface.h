/* The foreign interface: one descriptor of sizes and functions per curve.
 *
 * Values are opaque, `size` bytes long and aligned as for a limb. An output may alias an input of
 * its own type. Scalars are unsigned big-endian bytes. `proven` promises that every point is in the
 * prime-order subgroup and that every scalar is the canonical encoding of an element of Fr.
 *
 * No branch or address depends on a value or a scalar, except in functions named `vartime`.
 * Lengths, counts, `proven` and verdicts are public. A function validates only what its result
 * reports on; the rest is the caller's job.
 *
 * cffi reads this file too, without its preprocessor lines. */
#ifndef MC_INTERFACE_H
#define MC_INTERFACE_H

#include <stddef.h>
#include <stdint.h>

typedef void (*mc_unary)(void *r, const void *a);
typedef void (*mc_binary)(void *r, const void *a, const void *b);
typedef int (*mc_predicate)(const void *a);
typedef int (*mc_relation)(const void *a, const void *b);
typedef void (*mc_power)(void *r, const void *a, const uint8_t *k, size_t k_size);
typedef void (*mc_multiply)(void *r, const void *a, const uint8_t *k, size_t k_size, int proven);

/* The arithmetic of a field or a group, for the loops of `mc_vectors` alone. It leaves secrets on
 * the stack, and a loop ends with `wipe_frames`. */
typedef struct {
    size_t size, factor_size;
    /* Null on Montgomery curves. In GT, `sub` takes only proven values. */
    mc_binary add, sub;
    /* The product by a factor. That is a value of the same field, or for proven values of a group,
     * one of Fr. A group's `scale_fixed` takes what `precompute` made in place of a value. */
    mc_binary scale, scale_fixed;
    void (*wipe_frames)(void);
} mc_items;

/* Bytes are big-endian coefficients over the prime field, the highest first. */
typedef struct {
    size_t degree, size, encoded_size;
    const mc_items *items;
    /* These three take `count` values, one after another. `decode` returns how many come before the
     * first with a coefficient that is not below the prime. */
    size_t (*decode)(void *r, const uint8_t *bytes, size_t count);
    /* Reads coefficients of `width` bytes each, modulo the prime. */
    void (*reduce)(void *r, const uint8_t *bytes, size_t width, size_t count);
    void (*encode)(uint8_t *bytes, const void *a, size_t count);
    mc_relation equal;
    mc_binary add, sub, mul;
    mc_unary neg, inverse, frobenius;
    mc_predicate is_square, sign;
    /* Returns whether a is a square. If it is, r is its root of sign 0. */
    int (*sqrt)(void *r, const void *a);
    mc_power pow_vartime;
    /* Null but in GF(2^m). There the bytes are one polynomial over GF(2), which `decode` wants of
     * degree below m and `reduce` takes modulo the field's; and a root may have either sign. */
    mc_predicate trace;
    mc_unary half_trace;
} mc_field;

/* How Pippenger's method reads its scalars: as so many signed digits of `window` bits, from 2
 * to 16. They must cover each scalar and one bit more, or each part if scalars are split. */
typedef struct {
    unsigned window, digits;
    /* Here `proven` says nothing of the scalars, unless they are split. Then they are canonical,
     * and the group has more than one part. */
    int proven, is_split;
    /* Null, or what `msm_table` made of the points for this plan. Then scalars are not split. */
    const void *table;
} mc_plan;

/* GT is written additively, and is a subgroup of the top field, whose values it shares. */
typedef struct {
    size_t size;
    const mc_items *items;
    void (*identity)(void *r);
    mc_relation equal;
    mc_unary neg;
    mc_predicate in_subgroup;
    mc_multiply mul;

    /* The rest is null on Montgomery curves. */
    mc_binary add;
    size_t table_size;
    mc_unary precompute;
    mc_power mul_fixed;
    /* `k` holds `count` scalars of `k_size` bytes. The scratch is `msm_scratch_size` bytes. */
    size_t msm_scratch_size;
    void (*msm)(void *r, const void *points, const uint8_t *k, size_t k_size, size_t count,
                int proven, void *scratch);
    /* A scalar splits into so many parts, of so many bits with their sign. */
    unsigned parts, part_bits;
    /* For the next two, a table has `term_size` bytes for each point and digit. The scratch is
     * `plan_scratch_size` bytes, and to sum, `term_size` + 1 more for each bucket. Each digit has
     * 2^(window - 1) of those, which with a table they share. Both are aligned to 32 bytes. */
    size_t term_size, plan_scratch_size;
    void (*msm_vartime)(void *r, const void *points, const uint8_t *k, size_t k_size, size_t count,
                        const mc_plan *plan, void *scratch);
    void (*msm_table)(void *table, const void *points, size_t count, const mc_plan *plan,
                      void *scratch);
} mc_group;

/* Python's `SignRule` and `Verdict` describe these. */
enum { MC_UNSIGNED, MC_SGN0, MC_LARGER, MC_CONSTANT_TERM };
enum {
    MC_MEMBER,
    MC_ON_CURVE,
    MC_UNREDUCED,
    MC_OFF_CURVE,
    MC_NO_ROOT,
    MC_NO_SIGN,
    MC_WRONG_SIGN,
    MC_AMBIGUOUS
};

typedef struct {
    const mc_group *group;
    const mc_field *field;
    /* A point is an array of values of its field. Those before this one, divided by it, are the
     * affine coordinates. It is 0 where that is not so: on binary curves and RFC 9496's groups. */
    size_t denominator;
    /* Montgomery curves and RFC 9496's groups neither read nor write y. */
    void (*from_affine)(void *r, const void *x, const void *y);
    /* Returns 0 for the point at infinity. */
    int (*to_affine)(void *x, void *y, const void *a);
    /* Reads a point and its coordinates, of whose bytes one may be null, and returns a verdict.
     * With `test`, it tests the subgroup. */
    int (*read)(void *r, void *x, void *y, const uint8_t *x_bytes, const uint8_t *y_bytes, int rule,
                int sign, int test);
    mc_unary clear_cofactor;
    /* The image of u0, plus that of u1 unless it is null; then with `clear` its cofactor is
     * cleared. Null on a curve that has no map. */
    void (*map)(void *r, const void *u0, const void *u1, int clear);
    /* Montgomery curves only. */
    void (*differential_add)(void *r, const void *a, const void *b, const void *difference);
} mc_points;

/* Loops over vectors, which are items one after another. Each takes `count` turns. A step is the
 * bytes from one item to the next, and may be 0. The scratch has room for two items. No output
 * overlaps an input, unless that is stated. Indices are public. */
typedef struct {
    /* These copy the items at even steps, and at these indices. */
    void (*stride)(void *r, const void *a, ptrdiff_t step, size_t size, size_t count);
    void (*pick)(void *r, const void *a, const uint32_t *indices, size_t size, size_t count);
    /* Makes turns from the `first` on, of the 2^bits that exchange each of so many items, in place,
     * with that whose index has its bits in reverse. */
    void (*reverse_bits)(void *a, unsigned bits, size_t size, size_t first, size_t count,
                         void *scratch);
    /* r[i] = function(a[i], b[i]), for one of the items' functions. It goes in order of i, so a
     * result may be an input of its own turn or of a later one, as in a sum or a list of powers. */
    void (*each)(const mc_items *items, mc_binary function, void *r, size_t r_step, const void *a,
                 size_t a_step, const void *b, size_t b_step, size_t count);
    /* These write the verdicts of an entry point. */
    void (*compare)(mc_relation relation, uint8_t *flags, const void *a, size_t a_step,
                    const void *b, size_t b_step, size_t count);
    void (*test)(mc_predicate predicate, uint8_t *flags, const void *a, size_t size, size_t count);
    /* Makes butterflies from the `first` on, in place, of the bits * 2^(bits - 1) in a transform of
     * 2^bits items. `roots` is the first half of the roots of unity as factors. Both they and the
     * result are in bit-reversed order. */
    void (*transform)(const mc_items *items, void *a, unsigned bits, const void *roots,
                      size_t first, size_t count, void *scratch);
    /* Reads points as their `read` does, from the bytes of every x and of every y. Returns how many
     * come before the first that is refused, or with `test` is outside the subgroup. */
    size_t (*read)(const mc_points *points, void *r, const uint8_t *x_bytes, const uint8_t *y_bytes,
                   int rule, const uint8_t *signs, int test, size_t count, void *scratch);

    /* The rest is for fields. A polynomial is its coefficients, the constant first. */

    /* r[i] = 1/a[i], for count >= 1. If one is 0, every result is. */
    void (*invert)(const mc_field *field, void *r, const void *a, size_t count, void *scratch);
    /* Adds the inner product of a and b to r. */
    void (*dot)(const mc_items *items, void *r, const void *a, const void *b, size_t count,
                void *scratch);
    /* r = the coefficients of a * b from the `first` on, of the a_count + b_count - 1 in all. */
    void (*convolve)(const mc_items *items, void *r, const void *a, size_t a_count, const void *b,
                     size_t b_count, size_t first, size_t count, void *scratch);
    /* Divides the degree + count coefficients of a by a monic b, in place. The remainder is left in
     * the first `degree` places, and the quotient in the rest. */
    void (*divide)(const mc_items *items, void *a, const void *b, size_t degree, size_t count,
                   void *scratch);
    /* r, which is X^count, becomes the product of X - x over the xs. */
    void (*expand)(const mc_items *items, void *r, const void *xs, size_t count, void *scratch);
    /* r[i] = r[i] * xs[i]^a_count + a(xs[i]), by Horner's rule. */
    void (*horner)(const mc_items *items, void *r, const void *xs, size_t count, const void *a,
                   size_t a_count);
} mc_vectors;

/* Python's `SigningOps` describes these. A secret is a value of Fr, and `table` is what `widen`
 * made of the generator's. A key is a proven point, and its table may be null. */
typedef struct {
    size_t table_size;
    mc_unary widen;
    /* Returns 0 for a nonce that gives no signature. */
    int (*ecdsa_sign)(uint8_t *rs, const void *table, const void *secret, const uint8_t *e,
                      const uint8_t *nonce);
    int (*ecdsa_verify_vartime)(const void *table, const void *key, const void *key_table,
                                const uint8_t *e, const uint8_t *r, const uint8_t *s);
    /* Edwards curves only. A nonce and a challenge are `size` bytes, and need not be reduced. */
    void (*eddsa_commit)(uint8_t *xy, const void *table, const uint8_t *nonce, size_t size);
    void (*eddsa_respond)(uint8_t *s, const void *secret, const uint8_t *nonce,
                          const uint8_t *challenge, size_t size);
    void (*eddsa_recommit_vartime)(uint8_t *xy, const void *table, const void *key,
                                   const void *key_table, const uint8_t *s,
                                   const uint8_t *challenge, size_t size);
} mc_signing;

/* Python's `ExchangeOps` describes these. Each returns 0 for the point at infinity. */
typedef struct {
    int (*agree)(uint8_t *x, const void *key, const void *key_table, const void *secret);
    /* Montgomery curves only. */
    int (*ladder)(uint8_t *x, const uint8_t *u, const uint8_t *k, size_t k_size);
} mc_exchange;

/* Proven points other than the identity. p is in G1 and q in G2. `lines` is null, or what
 * `prepare` made of the one that the Miller loop runs on. */
typedef struct {
    const void *p, *q, *lines;
} mc_pair;

typedef struct {
    /* It is G1 if the pairing is symmetric. */
    const mc_points *g2;
    const mc_group *gt;
    /* `prepare` takes a point of the group that the Miller loop runs on. */
    int loops_on_g1;
    size_t lines_size;
    mc_unary prepare;
    /* The product of the Miller values, then with `finish` its final exponentiation. The scratch
     * is `count` times `miller_scratch_size` bytes. */
    size_t miller_scratch_size;
    void (*miller)(void *r, const mc_pair *pairs, size_t count, int finish, void *scratch);
    mc_unary final_exp;
    /* A trace is a value of the field below the top one. Null in a family without traces. */
    mc_unary trace;
    mc_power trace_pow;
} mc_pairing;

typedef struct {
    /* The JSON record that this code was generated from, in pieces, with a null after the last. */
    const char *const *record;
    /* "portable", "clmul", "adx" or "avx2". Values of one kernel mean nothing to another. */
    const char *kernel;
    /* Fp and its extensions, from the bottom up. */
    size_t field_count;
    const mc_field *const *fields;
    const mc_field *scalars;
    const mc_points *g1;
    const mc_vectors *vectors;
    /* Null on a Montgomery curve, and on RFC 9496's groups. */
    const mc_signing *signing;
    const mc_exchange *exchange;
    const mc_pairing *pairing;
} mc_curve;

#endif
