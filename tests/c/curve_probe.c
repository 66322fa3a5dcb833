/* Every function of one curve's descriptor that takes a secret. DESCRIPTOR names the
 * descriptor, or else the caller sets `curve`. */
#include "probe.h"

#include "interface.h"

#ifdef DESCRIPTOR
extern const mc_curve DESCRIPTOR;
const mc_curve *curve = &DESCRIPTOR;
#else
const mc_curve *curve;
#endif
#define K_SIZE curve->scalars->encoded_size

typedef int64_t value[48 * 40];
static value a, b, p, q, r, many[4], more[4], factors;
static uint8_t bytes[48 * 80], k[2 * 80];
static void *table, *shifts, *scratch;

/* `many` has four items and `factors` two, which for a group are proven. */
static void probe_items(const mc_items *items, mc_relation equal, const void *factors)
{
    static const uint32_t indices[2] = {3, 1};
    const mc_vectors *const vectors = curve->vectors;
    const size_t size = items->size;
    CHECK(vectors->stride(more, many, (ptrdiff_t)size, size, 4));
    CHECK(vectors->pick(more, many, indices, size, 2));
    CHECK(vectors->reverse_bits(more, 2, size, 0, 4, scratch));
    CHECK(vectors->compare(equal, bytes, many, size, more, size, 2));
    CHECK(vectors->each(items, items->scale, more, size, many, size, factors, 0, 1));
    if (items->add) {
        CHECK(vectors->each(items, items->add, more, 0, more, 0, many, size, 2));
        CHECK(vectors->each(items, items->sub, more, 0, more, 0, many, size, 2));
        CHECK(vectors->transform(items, more, 2, factors, 0, 4, scratch));
    }
    if (items->scale_fixed) {
        CHECK(vectors->each(items, items->scale_fixed, more, size, table, 0, factors, 0, 1));
    }
}

static void probe_elements(const mc_field *field)
{
    const mc_vectors *const vectors = curve->vectors;
    const mc_items *const items = field->items;
    CHECK(field->reduce(many, seed, field->encoded_size / field->degree, 4));
    probe_items(items, field->equal, many);
    CHECK(vectors->invert(field, more, many, 3, scratch));
    CHECK(vectors->dot(items, more, many, many, 2, scratch));
    CHECK(vectors->convolve(items, more, many, 2, many, 2, 0, 3, scratch));
    CHECK(vectors->divide(items, more, many, 1, 2, scratch));
    CHECK(vectors->expand(items, more, many, 2, scratch));
    CHECK(vectors->horner(items, more, many, 1, many, 2));
}

static void probe_field(const mc_field *field)
{
    static const uint8_t exponent[2] = {0x9b, 0x05};
    const size_t width = field->encoded_size / field->degree + 16;
    probe_elements(field);
    CHECK(field->reduce(a, seed, width, 1));
    field->reduce(b, seed + 8000, width, 1);
    CHECK(field->encode(bytes, a, 1));
    CHECK_TRUE(field->decode(a, bytes, 1));
    CHECK(sink = (size_t)field->equal(a, b));
    CHECK(field->add(r, a, b));
    CHECK(field->sub(r, a, b));
    CHECK(field->neg(r, a));
    CHECK(field->inverse(r, a));
    CHECK(field->frobenius(r, a));
    CHECK(field->pow_vartime(r, a, exponent, sizeof exponent));
    CHECK(sink = (size_t)field->sign(a));
    CHECK(field->mul(r, a, a));
    CHECK_TRUE(field->is_square(r));
    CHECK_TRUE(field->sqrt(r, r));
    if (field->trace) {
        CHECK(sink = (size_t)field->trace(a));
        CHECK(field->half_trace(r, a));
    }
}

/* p is a secret member of the group. */
static void probe_group(const mc_group *group)
{
    static const mc_plan plan = {.window = 7, .digits = 2, .proven = 1};
    CHECK(group->mul(q, p, k, K_SIZE, 1));
    for (size_t i = 0; i < 4; i++) {
        memcpy((char *)many + i * group->size, i % 3 ? q : p, group->size);
    }
    CHECK(group->mul(r, p, k, 3, 0));
    CHECK(sink = (size_t)group->equal(p, q));
    CHECK(group->neg(r, p));
    CHECK_TRUE(group->in_subgroup(p));
    if (group->add) {
        CHECK(group->add(r, p, q));
        CHECK(group->precompute(table, p));
        CHECK(group->mul_fixed(r, table, k, K_SIZE));
        CHECK(group->msm(r, many, k, K_SIZE, 2, 1, scratch));
    }
    CHECK(curve->vectors->test(group->in_subgroup, bytes, p, group->size, 1));
    curve->scalars->decode(factors, k, 2);
    probe_items(group->items, group->equal, factors);
    if (group->add) {
        CHECK(group->msm_table(shifts, many, 2, &plan, scratch));
    }
}

/* a and b are the coordinates of a secret member of the group. */
static void probe_reading(const mc_points *points)
{
    uint8_t *const x = bytes, *const y = bytes + points->field->encoded_size;
    static int sign;
    points->field->encode(x, a, 1);
    if (!curve->signing && !curve->pairing) {
        CHECK_TRUE(points->read(r, a, b, x, NULL, MC_UNSIGNED, 0, 1) == MC_MEMBER);
        return;
    }
    points->field->encode(y, b, 1);
    sign = seed[0] & 1;
    CHECK_TRUE(curve->vectors->read(points, r, x, y, MC_UNSIGNED, seed, 0, 1, scratch));
    CHECK_TRUE(points->read(r, a, b, x, y, MC_UNSIGNED, 0, 1) == MC_MEMBER);
    if (points->field->trace) {
        /* A binary curve has one rule, and the sign of a point is not that of its y. */
        CHECK_TRUE(points->read(r, a, b, x, NULL, MC_SGN0, sign, 0) == MC_ON_CURVE);
        points->field->encode(y, b, 1);
        CHECK_TRUE(points->read(r, a, b, x, y, MC_SGN0, sign, 0) == MC_ON_CURVE);
        return;
    }
    CHECK_TRUE(points->read(r, a, b, x, NULL, MC_LARGER, sign, 0) == MC_ON_CURVE);
    CHECK_TRUE(points->read(r, a, b, x, NULL, MC_CONSTANT_TERM, sign, 0) == MC_ON_CURVE);
    if (curve->signing->eddsa_commit) {
        CHECK_TRUE(points->read(r, a, b, NULL, y, MC_SGN0, sign, 0) == MC_ON_CURVE);
    }
}

static void probe_points(const mc_points *points)
{
    const mc_field *const field = points->field;
    field->reduce(a, seed, field->encoded_size / field->degree, 1);
    field->reduce(b, seed + 8000, field->encoded_size / field->degree, 1);
    CHECK(points->map(p, a, NULL, 0));
    CHECK(points->clear_cofactor(p, p));
    CHECK(points->map(p, a, b, 1));
    CHECK_TRUE(points->to_affine(a, b, p));
    CHECK(points->from_affine(p, a, b));
    probe_reading(points);
    probe_group(points->group);
    if (points->differential_add) {
        CHECK(points->differential_add(r, p, q, p));
    }
}

/* `table` is that of p. Verification takes nothing secret. */
static void probe_signing(const mc_signing *signing)
{
    void *const wide = scratch;
    curve->scalars->decode(a, k, 1);
    CHECK(signing->widen(wide, table));
    CHECK_TRUE(signing->ecdsa_sign(bytes, wide, a, k, k + K_SIZE));
    if (signing->eddsa_commit) {
        CHECK(signing->eddsa_commit(bytes, wide, seed, 2 * K_SIZE));
        CHECK(signing->eddsa_respond(bytes, a, seed, seed + 200, 2 * K_SIZE));
    }
}

static void probe_exchange(const mc_exchange *exchange)
{
    curve->scalars->decode(a, k, 1);
    CHECK_TRUE(exchange->agree(bytes, p, NULL, a));
    if (exchange->ladder) {
        CHECK_TRUE(exchange->ladder(bytes, seed, k, K_SIZE));
    } else {
        CHECK_TRUE(exchange->agree(bytes, p, table, a));
    }
}

static void probe_pairing(const mc_pairing *pairing)
{
    static value in_g1;
    memcpy(in_g1, p, sizeof p);
    probe_points(pairing->g2);
    const mc_pair pairs[2] = {{in_g1, q, NULL}, {in_g1, q, table}};
    CHECK(pairing->prepare(table, pairing->loops_on_g1 ? in_g1 : q));
    CHECK(pairing->miller(r, pairs, 2, 0, scratch));
    CHECK(pairing->final_exp(r, r));
    CHECK(pairing->miller(p, pairs, 1, 1, scratch));
    probe_group(pairing->gt);
    if (pairing->trace) {
        CHECK(pairing->trace(a, p));
        CHECK(pairing->trace_pow(r, a, k, K_SIZE));
    }
}

static void run(void)
{
    static __attribute__((aligned(32))) int64_t memory[3][1 << 20];
    table = memory[0], shifts = memory[1], scratch = memory[2];
    for (int i = 0; i < 2; i++) {
        curve->scalars->reduce(a, seed + 200 * i, 100, 1);
        curve->scalars->encode(k + i * K_SIZE, a, 1);
    }
    probe_field(curve->scalars);
    for (size_t i = 0; i < curve->field_count; i++) {
        probe_field(curve->fields[i]);
    }
    probe_points(curve->g1);
    probe_exchange(curve->exchange);
    if (curve->signing) {
        probe_signing(curve->signing);
    }
    if (curve->pairing) {
        probe_pairing(curve->pairing);
    }
}
