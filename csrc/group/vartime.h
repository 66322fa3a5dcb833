/* j * G + k * Q in G1, for the generator G and a proven Q. Every value here is public, and the time
 * depends on all of them. */

/* The widths of the digits that multiply Q and G. One of width w is odd, and below 2^(w - 1). */
enum { NARROW_DIGIT = 5, WIDE_DIGIT = 9 };
#define ODD_MULTIPLES(width) (1 << ((width) - 2))

/* A fixed base's rows, as `g1_precompute` writes them, and then 1, 3, 5, ... times that base. */
typedef struct {
    g1_entry rows[g1_DIGITS * MC_MULTIPLES], odd[ODD_MULTIPLES(WIDE_DIGIT)];
} wide_table;

/* A sum starts as `g1_identity`, and is a point again after `sum_finish`. */
#if g1_IS_EDWARDS || IS_BINARY
#define sum_double_times g1_double_times
#define sum_add_vartime g1_add_entry
#define sum_finish(r) ((void)0)
#else
#define sum_double_times g1_jacobian_double_times
#define sum_finish g1_from_jacobian

/* r += a in Jacobian coordinates, for any points. */
MC_FUNCTION void sum_add_vartime(g1_t *r, const g1_entry *a)
{
    g1_slope slope;
    if (a->is_identity) {
        return;
    }
    if (fp_is_zero(&r->z)) {
        g1_jacobian_from_entry(r, a);
        return;
    }
    g1_slope_to_entry(&slope, r, a);
    if (fp_is_zero(&slope.run) && fp_is_zero(&slope.rise)) {
        g1_jacobian_double_times(r, 1);
    } else {
        /* If the points are opposite the run is 0, and so is the sum's Z. */
        const g1_t old = *r;
        g1_jacobian_add(r, &old, &slope);
    }
}
#endif

/* r += a or -a, after the endomorphism if `is_image`. */
MC_FUNCTION void sum_add_signed_vartime(g1_t *r, const g1_entry *a, int is_negative, int is_image)
{
    g1_entry term = *a;
    if (is_negative) {
        g1_entry_neg(&term, a);
    }
    if (is_image) {
#if IS_BINARY
        g1_entry_frobenius(&term);
#elif g1_PARTS > 1
        fp_mul_limbs(&term.x, &term.x, g1_cube_root);
#endif
    }
    sum_add_vartime(r, &term);
}

/* r = a, 3a, 5a, ..., for a count that is a multiple of the batch. */
MC_FUNCTION void odd_multiples(g1_entry *r, size_t count, const g1_t *a)
{
    enum { BATCH = ODD_MULTIPLES(NARROW_DIGIT) };
    g1_t batch[BATCH], twice;
    g1_double(&twice, a);
    batch[0] = *a;
    for (size_t i = 0; i < count; i++) {
        if (i) {
            g1_add(&batch[i % BATCH], &batch[(i - 1) % BATCH], &twice, 1);
        }
        if (i % BATCH == BATCH - 1) {
            g1_to_entries(&r[i + 1 - BATCH], batch, BATCH);
        }
    }
}

MC_FUNCTION void widen_table(wide_table *r, const g1_entry *rows)
{
    g1_t base;
    memcpy(r->rows, rows, sizeof r->rows);
    g1_identity(&base);
    g1_add_entry(&base, &rows[0]);
    odd_multiples(r->odd, ODD_MULTIPLES(WIDE_DIGIT), &base);
}

/* Returns a bit of a part of a split scalar, whose sign goes on for ever. */
MC_INLINE int part_bit(const uint8_t *part, int index)
{
    if (index < 8 * g1_PART_SIZE) {
        return (int)scalar_bit(part, g1_PART_SIZE, (size_t)index);
    }
    return g1_PARTS > 1 && part[0] >> 7;
}

/* Writes a part's non-adjacent form of this width (Hankerson, Menezes and Vanstone, "Guide to
 * Elliptic Curve Cryptography", section 3.3.1). A digit starts wherever a bit differs from the one
 * below it. It is the signed number of the next bits, plus that lower bit, which is what the digit
 * before has borrowed. From the sign bit up, no two bits differ. */
MC_FUNCTION void recode_vartime(int16_t *digits, const uint8_t *part, int width)
{
    memset(digits, 0, g1_PART_BITS * sizeof *digits);
    for (int at = 0, below = 0; at < g1_PART_BITS;) {
        if (part_bit(part, at) == below) {
            at++;
            continue;
        }
        int digit = below;
        for (int i = 0; i < width; i++) {
            below = part_bit(part, at + i);
            digit += below << i;
        }
        digits[at] = (int16_t)(digit - (below << width));
        at += width;
    }
}

/* Straus's method: both terms, and the parts of both scalars, share the doublings. */
MC_FUNCTION void interleave_vartime(g1_t *r, const g1_entry *const *odd, const uint8_t *parts)
{
    enum { TERMS = 2 * g1_PARTS };
    int16_t digits[TERMS][g1_PART_BITS];
    int doublings = 0;
    for (int i = 0; i < TERMS; i++) {
        recode_vartime(digits[i], &parts[i * g1_PART_SIZE],
                       i < g1_PARTS ? WIDE_DIGIT : NARROW_DIGIT);
    }
    for (int at = g1_PART_BITS; at--;) {
        doublings++;
        for (int i = 0; i < TERMS; i++) {
            const int digit = digits[i][at];
            if (!digit) {
                continue;
            }
            if (doublings) {
                sum_double_times(r, doublings);
                doublings = 0;
            }
            sum_add_signed_vartime(r, &odd[i >= g1_PARTS][MC_ABS(digit) >> 1], digit < 0,
                                   i & (g1_PARTS - 1));
        }
    }
    sum_double_times(r, doublings);
}

/* r += k times a fixed base, which takes no doubling. */
MC_FUNCTION void add_fixed_vartime(g1_t *r, const g1_entry *rows, const uint8_t *parts)
{
    for (int part = 0; part < g1_PARTS; part++) {
        for (size_t i = 0; i < g1_DIGITS; i++) {
            const mc_digit digit =
                scalar_digit(&parts[part * g1_PART_SIZE], g1_PART_SIZE, i, MC_WINDOW);
            if (digit.magnitude) {
                sum_add_signed_vartime(r, &rows[i * MC_MULTIPLES + digit.magnitude - 1],
                                       (int)digit.is_negative, part);
            }
        }
    }
}

MC_STATIC_ASSERT(g1_has_at_most_two_parts, g1_PARTS <= 2);

/* r = j * G + k * key. `key_rows` is the key's table, or null. */
MC_FUNCTION void double_mul_vartime(g1_t *r, const wide_table *table, const fr_t *j,
                                    const g1_t *key, const g1_entry *key_rows, const fr_t *k)
{
    uint8_t bytes[fr_BYTES], parts[2 * sizeof(g1_split_t)];
    for (size_t i = 0; i < 2; i++) {
        fr_encode(bytes, i ? k : j);
        g1_split(&parts[i * sizeof(g1_split_t)], bytes);
    }
    g1_identity(r);
    if (key_rows) {
        add_fixed_vartime(r, table->rows, parts);
        add_fixed_vartime(r, key_rows, &parts[sizeof(g1_split_t)]);
    } else {
        g1_entry key_odd[ODD_MULTIPLES(NARROW_DIGIT)];
        const g1_entry *const odd[2] = {table->odd, key_odd};
        odd_multiples(key_odd, ODD_MULTIPLES(NARROW_DIGIT), key);
        interleave_vartime(r, odd, parts);
    }
    sum_finish(r);
}
