/* Template: scalar multiplication in the group G. Serves GT, and all but Montgomery curves.
 *
 * G provides identity, cmov, neg, double, equal and endomorphism; double_times(r, n), for n >= 0
 * doublings in place; and add(r, a, b, proven), which may assume that a and b are in the subgroup
 * when `proven` is set. A proven scalar is split into G(PARTS) parts of G(PART_BITS) bits. Outputs
 * may alias inputs. A group with G(HAS_OWN_MUL) defines `mul` itself, after this.
 *
 * A fixed base's table holds G(entry)s, which are smaller and quicker to add. G provides
 * to_entries, entry_identity, entry_cmov, entry_neg, and add_entry for values in the subgroup. */
#include "scalar.h"
#include "split.h"

enum {
    G(DIGITS) = MC_DIGITS(G(PART_BITS)),
    G(PART_SIZE) = G(PARTS) > 1 ? (MC_WINDOW * G(DIGITS) + 7) / 8 : fr_BYTES
};

typedef uint8_t G(split_t)[G(PARTS)][G(PART_SIZE)];

MC_FUNCTION void G(split)(uint8_t *parts, const uint8_t *k)
{
#if G(PARTS) > 1
    scalar_split(parts, G(PART_SIZE), k, G(PARTS), G(rounders), G(basis));
#else
    for (int i = 0; i < fr_BYTES; i++) {
        parts[i] = k[i];
    }
#endif
}

MC_INLINE void G(enter)(G(t) *r, const G(t) *a)
{
    *r = *a;
}

MC_INLINE void G(leave)(G(t) *r, const G(t) *a)
{
    *r = *a;
}

MC_INLINE void G(select)(G(t) *r, const G(t) *table, unsigned magnitude)
{
    table_select(r, table, sizeof *r, magnitude);
}

#define W(name) G(name)
#include "runs.h"

#if HAS_LANES
#include "../kernels/avx2/runs.h"
#endif

/* As `evaluate`, for any values and by the quickest means. */
MC_INLINE void G(run)(G(t) *r, const G(t) *a, const mc_program *program)
{
#if HAS_LANES && !G(HAS_EVEN_ORDER)
    G(evaluate_on_lanes)(r, a, program);
#else
    G(t) scratch[G(MAX_TERMS) - 1];
    G(evaluate)(r, a, program, scratch);
#endif
}

/* As look_up, in a row of entries. */
MC_FUNCTION void G(look_up_entry)(G(entry) *r, const G(entry) *row, mc_digit digit)
{
    G(entry) negated;
    G(entry_identity)(r);
    table_select(r, row, sizeof *r, digit.magnitude);
    G(entry_neg)(&negated, r);
    G(entry_cmov)(r, &negated, digit.is_negative);
}

#if !IS_EXPORTED && G(HAS_JACOBIAN_MUL)
#include "jacobian_multiply.h"
#endif

/* Whether the group's membership polynomial takes a to the identity. */
MC_FUNCTION mc_flag G(passes_membership)(const G(t) *a)
{
    G(t) image;
    G(run)(&image, a, &G(membership));
    {
        /* In a block of its own, it can take the place of the program's scratch. */
        G(t) identity;
        G(identity)(&identity);
        return G(equal)(&image, &identity);
    }
}

#if !G(HAS_OWN_MUL)
MC_FUNCTION void G(mul)(G(t) *r, const G(t) *a, const uint8_t *k, size_t size, int proven)
{
#if G(HAS_JACOBIAN_MUL)
    if (proven) {
        G(jacobian_mul)(r, a, k);
        return;
    }
#endif
    G(t) table[MC_MULTIPLES];
    uint8_t parts[sizeof(G(split_t))];
    G(straus)(r, a, k, size, 1, proven, table, parts);
}
#endif

typedef struct {
#if HAS_LANES
    /* Values on lanes are the larger, and have to be aligned. */
    G(t) tables[sizeof(G(lanes_t)[MC_BATCH * MC_MULTIPLES + 1]) / (sizeof(G(t))) + 1];
#else
    G(t) tables[MC_BATCH * MC_MULTIPLES];
#endif
    uint8_t parts[MC_BATCH * sizeof(G(split_t))];
} G(msm_scratch);

MC_FUNCTION void G(msm)(G(t) *r, const G(t) *points, const uint8_t *k, size_t size, size_t count,
                        int proven, G(msm_scratch) *space)
{
    G(t) total, batch;
    G(identity)(&total);
    for (size_t done = 0; done < count; done += MC_BATCH) {
        const size_t length = MC_MIN(count - done, MC_BATCH);
#if HAS_LANES
        if (G(suits_lanes)(proven)) {
            G(straus_on_lanes)(&batch, points + done, k + done * size, size, length, proven,
                               align_vectors(space->tables), space->parts);
        } else
#endif
            G(straus)(&batch, points + done, k + done * size, size, length, proven, space->tables,
                      space->parts);
        G(add)(&total, &total, &batch, proven);
    }
    *r = total;
}

/* The multiples of a proven a for each digit position (Brickell et al., EUROCRYPT 1992). */
MC_FUNCTION void G(precompute)(G(entry) *rows, const G(t) *a)
{
    G(t) row[MC_MULTIPLES];
    row[0] = *a;
    for (size_t i = 0; i < G(DIGITS); i++) {
        G(multiples)(row, 1);
        G(to_entries)(&rows[i * MC_MULTIPLES], row, MC_MULTIPLES);
        G(double)(&row[0], &row[MC_MULTIPLES - 1]);
    }
}

MC_FUNCTION void G(mul_fixed)(G(t) *r, const G(entry) *rows, const uint8_t *k)
{
#if G(HAS_JACOBIAN_MUL) &&G(HAS_A)
    G(jacobian_mul_fixed)(r, rows, k);
#else
    uint8_t parts[sizeof(G(split_t))];
    G(entry) term;
    G(split)(parts, k);
    G(identity)(r);
    for (size_t part = G(PARTS); part--;) {
        for (size_t i = 0; i < G(DIGITS); i++) {
            G(look_up_entry)(&term, &rows[i * MC_MULTIPLES],
                             scalar_digit(&parts[part * G(PART_SIZE)], G(PART_SIZE), i, MC_WINDOW));
            G(add_entry)(r, &term);
        }
        if (part) {
            G(endomorphism)(r, r);
        }
    }
#endif
}

#if !IS_EXPORTED
#include "pippenger.h"
#endif
