/* Template: multiplication on a Koblitz curve G, with its Frobenius map tau in place of doubling
 * (Solinas, "Efficient Arithmetic on Koblitz Curves", 2000). _params/koblitz.py chooses the digits,
 * and proves that G(TAU_LENGTH) of them are enough.
 *
 * The recoding is regular: there is one digit for every MC_WINDOW powers of tau, and a digit of 0
 * is added like any other. Everything is constant-time, and outputs may alias inputs. */

/* A number is carried in limbs with 8 bits to spare, and its top limb has the sign. The generator
 * checks that a row of G(tau_division) fits those bits. */
enum { G(TAU_RADIX) = MC_WORD - 8, G(TAU_LIMBS) = 8 * G(PART_SIZE) / G(TAU_RADIX) + 1 };

/* The element part[0] + part[1] * tau of Z[tau]. */
typedef struct {
    mc_limb part[2][G(TAU_LIMBS)];
} G(tau_t);

/* r = a short element that acts on the subgroup as the canonical scalar k does. */
MC_INLINE void G(tau_from_scalar)(G(tau_t) *r, const uint8_t *k)
{
    uint8_t parts[sizeof(G(split_t))];
    G(split)(parts, k);
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *const part = &parts[i * G(PART_SIZE)];
        mc_limb *const top = &r->part[i][G(TAU_LIMBS) - 1];
        big_from_bytes(r->part[i], part, G(PART_SIZE), G(TAU_LIMBS), G(TAU_RADIX));
        *top = (mc_limb)(*top - ((mc_limb)(part[0] >> 7) << 8 * G(PART_SIZE) % G(TAU_RADIX)));
    }
}

/* Returns the digit that equals r modulo tau^MC_WINDOW, and takes its value off r's lowest limbs.
 */
MC_INLINE mc_digit G(tau_take_digit)(G(tau_t) *r)
{
    const mc_unsigned sum = (mc_unsigned)r->part[0][0] + G(TAU_RESIDUE) *(mc_unsigned)r->part[1][0];
    const unsigned residue = (unsigned)sum & (2 * MC_MULTIPLES - 1);
    const mc_flag is_negative = residue >> (MC_WINDOW - 1);
    const mc_limb sign = flag_mask(is_negative);
    const mc_digit digit = {((residue ^ (unsigned)sign) + is_negative) & (2 * MC_MULTIPLES - 1),
                            is_negative};
    mc_limb value[2] = {0, 0};
    table_select(value, G(tau_digits), sizeof value, digit.magnitude);
    for (int i = 0; i < 2; i++) {
        r->part[i][0] = (mc_limb)(r->part[i][0] - ((value[i] ^ sign) - sign));
    }
    return digit;
}

/* Divides a multiple of tau^MC_WINDOW by it: times its conjugate, and over 2^MC_WINDOW. */
MC_INLINE void G(tau_divide)(G(tau_t) *r)
{
    enum { N = G(TAU_LIMBS), RADIX = G(TAU_RADIX) };
    const G(tau_t) a = *r;
    MC_UNROLL
    for (int i = 0; i < 2; i++) {
        mc_limb *const part = r->part[i];
        big_combine(part, G(tau_division)[2 * i], a.part[0], G(tau_division)[2 * i + 1], a.part[1],
                    N);
        big_carry(part, N, RADIX);
        MC_UNROLL
        for (int j = 0; j < N; j++) {
            const mc_unsigned above = j + 1 < N ? part[j + 1] & MC_LOW_BITS(MC_WINDOW) : 0;
            part[j] = (mc_limb)((part[j] >> MC_WINDOW) + (mc_limb)(above << (RADIX - MC_WINDOW)));
        }
    }
}

/* Writes the G(TAU_LENGTH) digits of a canonical scalar, the lowest first. */
MC_FUNCTION void G(tau_recode)(mc_digit *digits, const uint8_t *k)
{
    G(tau_t) rest;
    G(tau_from_scalar)(&rest, k);
    for (int i = 0; i < G(TAU_LENGTH); i++) {
        digits[i] = G(tau_take_digit)(&rest);
        G(tau_divide)(&rest);
    }
}

/* table[u - 1] = digit u times table[0], which is proven. A step of the public chain makes a digit
 * from tau times an earlier one or its negative, and 0, 1 or -1. */
MC_FUNCTION void G(tau_multiples)(G(t) *table)
{
    G(t) term;
    for (int i = 0; i < MC_MULTIPLES - 1; i++) {
        const int8_t *const step = &G(tau_chain)[3 * i];
        G(t) *const made = &table[step[0] - 1];
        G(endomorphism)(made, &table[MC_ABS(step[1]) - 1]);
        if (step[1] < 0) {
            G(neg)(made, made);
        }
        if (step[2]) {
            term = table[0];
            if (step[2] < 0) {
                G(neg)(&term, &term);
            }
            G(add)(made, made, &term, 1);
        }
    }
}

/* r = k * a, for a proven a and a canonical k, by Horner's rule in tau^MC_WINDOW. T is not kept on
 * the way, as one product makes it for less than its squarings. */
MC_FUNCTION void G(tau_mul)(G(t) *r, const G(t) *a, const uint8_t *k)
{
    G(t) table[MC_MULTIPLES], term;
    mc_digit digits[G(TAU_LENGTH)];
    G(tau_recode)(digits, k);
    table[0] = *a;
    G(tau_multiples)(table);
    G(look_up)(r, table, digits[G(TAU_LENGTH) - 1]);
    for (int i = G(TAU_LENGTH) - 1; i--;) {
        for (int j = 0; j < MC_WINDOW; j++) {
            F(sqr)(&r->x, &r->x);
            F(sqr)(&r->z, &r->z);
            F(sqr)(&r->s, &r->s);
        }
        F(mul)(&r->t, &r->x, &r->z);
        G(look_up)(&term, table, digits[i]);
        G(add_without_t)(r, r, &term);
    }
    F(mul)(&r->t, &r->x, &r->z);
}
