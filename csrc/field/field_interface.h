/* Template: the entry points and the descriptor of the field F, on stored values. */
#include "../interface.h"
#include "../wipe.h"

/* Negates r unless it has this sign. */
MC_FUNCTION void F(set_sign)(F(t) *r, mc_flag sign)
{
    F(t) negated;
    F(flip)(&negated, r);
    F(cmov)(r, &negated, F(sign)(r) ^ sign);
}

/* Returns whether a is a square. If it is, r is its root of sign 0. */
MC_FUNCTION mc_flag F(sqrt)(F(t) *r, const F(t) *a)
{
    const mc_flag is_square = F(root)(r, a);
    F(set_sign)(r, 0);
    return is_square;
}

MC_FUNCTION void F(item_add)(void *r, const void *a, const void *b)
{
    F(add)(r, a, b);
    F(trim)(r);
}

MC_FUNCTION void F(item_sub)(void *r, const void *a, const void *b)
{
    F(sub)(r, a, b);
    F(trim)(r);
}

static void F(item_mul)(void *r, const void *a, const void *b)
{
    F(mul)(r, a, b);
}

/* r = a + sign * b, stored. */
MC_INLINE void F(stored_sum)(F(t) *r, const F(t) *a, mc_limb sign, const F(t) *b)
{
    (sign > 0 ? F(item_add) : F(item_sub))(r, a, b);
}

/* After a product or an inverse, and after a power or a root. */
MC_WIPER(F(wipe), sizeof(F(t)[8]) + sizeof(F(t)[16]) / F(DEGREE))
MC_WIPER(F(wipe_deep), sizeof(F(t)[MC_MULTIPLES + 12]) + sizeof(F(t)[16]) / F(DEGREE))

static size_t F(api_decode)(void *r, const uint8_t *bytes, size_t count)
{
    size_t valid = 0;
    mc_flag all = 1;
    for (size_t i = 0; i < count; i++) {
        all &= F(decode)((F(t) *)r + i, bytes + i * F(BYTES));
        valid += all;
    }
    F(wipe)();
    return valid;
}

static void F(api_reduce)(void *r, const uint8_t *bytes, size_t width, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        F(from_bytes)((F(t) *)r + i, bytes + i * F(DEGREE) *width, width);
    }
    F(wipe)();
}

static void F(api_encode)(uint8_t *bytes, const void *a, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        F(require_stored)((const F(t) *)a + i);
        F(encode)(bytes + i * F(BYTES), (const F(t) *)a + i);
    }
    F(wipe)();
}

static int F(api_equal)(const void *a, const void *b)
{
    const int result = (int)F(equal)(a, b);
    F(wipe)();
    return result;
}

static void F(api_add)(void *r, const void *a, const void *b)
{
    F(stored_sum)(r, a, 1, b);
    F(wipe)();
}

static void F(api_sub)(void *r, const void *a, const void *b)
{
    F(stored_sum)(r, a, -1, b);
    F(wipe)();
}

static void F(api_mul)(void *r, const void *a, const void *b)
{
    F(mul)(r, a, b);
    F(wipe)();
}

static void F(api_neg)(void *r, const void *a)
{
    F(flip)(r, a);
    F(wipe)();
}

static void F(api_inverse)(void *r, const void *a)
{
    F(inverse)(r, a);
    F(wipe)();
}

static void F(api_frobenius)(void *r, const void *a)
{
    F(frobenius)(r, a);
    F(wipe)();
}

static int F(api_is_square)(const void *a)
{
    const int result = (int)F(is_square)(a);
    F(wipe_deep)();
    return result;
}

static int F(api_sign)(const void *a)
{
    const int result = (int)F(sign)(a);
    F(wipe)();
    return result;
}

static int F(api_sqrt)(void *r, const void *a)
{
    const int result = (int)F(sqrt)(r, a);
    F(wipe_deep)();
    return result;
}

static void F(api_pow_vartime)(void *r, const void *a, const uint8_t *k, size_t size)
{
    F(pow_vartime)(r, a, k, size);
    F(wipe_deep)();
}

#if F(HAS_HALF_TRACE)
static int F(api_trace)(const void *a)
{
    const int result = (int)F(trace)(a);
    F(wipe)();
    return result;
}

static void F(api_half_trace)(void *r, const void *a)
{
    F(half_trace)(r, a);
    F(wipe)();
}
#endif

MC_CONSTANT mc_items F(items) = {
    .size = sizeof(F(t)),
    .factor_size = sizeof(F(t)),
    .add = F(item_add),
    .sub = F(item_sub),
    .scale = F(item_mul),
    .wipe_frames = F(wipe_frames),
};

MC_CONSTANT mc_field F(descriptor) = {
    .degree = F(DEGREE),
    .size = sizeof(F(t)),
    .encoded_size = F(BYTES),
    .items = &F(items),
    .decode = F(api_decode),
    .reduce = F(api_reduce),
    .encode = F(api_encode),
    .equal = F(api_equal),
    .add = F(api_add),
    .sub = F(api_sub),
    .mul = F(api_mul),
    .neg = F(api_neg),
    .inverse = F(api_inverse),
    .frobenius = F(api_frobenius),
    .is_square = F(api_is_square),
    .sign = F(api_sign),
    .sqrt = F(api_sqrt),
    .pow_vartime = F(api_pow_vartime),
#if F(HAS_HALF_TRACE)
    .trace = F(api_trace),
    .half_trace = F(api_half_trace),
#endif
};
