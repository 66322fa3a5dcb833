/* The Tate pairing on a supersingular curve over GF(q), by way of the eta-T pairing (Barreto,
 * Galbraith, O hEigeartaigh and Scott, ePrint 2004/375). It stands in for pairing/lines.h, miller.h
 * and final_exp.h, and reference/binary/eta.py derives its formulas.
 *
 * Here q = 2^m, h = 2^DOUBLINGS, and the curve has N = q + h + 1 points. Values are stored, and
 * outputs may alias inputs. Everything is constant-time. */

enum { DOUBLINGS = (fp_BITS + 1) / 2, MILLER_STEPS = DOUBLINGS + 1 };

/* The deepest call is the power that ends `miller_loop`. */
#define HARD_PART_VALUES (MC_MULTIPLES + 2)

/* Y = slope * X + intercept. */
typedef struct {
    fp_t slope, intercept;
} miller_line;

/* The lines of a point P: the tangents at -P, [2](-P), ..., and the chord from [h](-P) to -P. */
typedef struct {
    fp_t x, y;
    miller_line chord;
} miller_walk;

typedef struct {
    /* Q, which is affine. */
    fp_t x, y;
    /* The walk is not used if there are lines. */
    const miller_line *lines;
    miller_walk walk;
} miller_term;

/* The chord's slope is x + DOUBLINGS + 1. */
MC_FUNCTION void miller_start(miller_walk *walk, const g1_t *p)
{
    miller_line *const chord = &walk->chord;
    g1_to_affine(&walk->x, &walk->y, p);
    fp_add_limbs(&walk->y, &walk->y, fp_one);
    chord->slope = walk->x;
    if (DOUBLINGS % 2 == 0) {
        fp_add_limbs(&chord->slope, &chord->slope, fp_one);
    }
    fp_mul(&chord->intercept, &chord->slope, &walk->x);
    fp_add(&chord->intercept, &chord->intercept, &walk->y);
}

/* r = the line of step i. A tangent has the slope x^2 + 1 and the intercept y^2 + b. */
MC_FUNCTION void miller_next(miller_line *r, miller_walk *walk, size_t i)
{
    if (i == DOUBLINGS) {
        *r = walk->chord;
        return;
    }
    fp_sqr(&walk->x, &walk->x);
    fp_sqr(&walk->y, &walk->y);
    fp_add_limbs(&r->slope, &walk->x, fp_one);
    fp_add_limbs(&r->intercept, &walk->y, g1_equation_b);
    fp_add(&walk->y, &walk->y, &walk->x);
    fp_sqr(&walk->y, &walk->y);
    fp_sqr(&walk->x, &r->slope);
}

MC_FUNCTION void miller_prepare(miller_line *lines, const g1_t *p)
{
    miller_walk walk;
    miller_start(&walk, p);
    for (size_t i = 0; i < MILLER_STEPS; i++) {
        miller_next(&lines[i], &walk, i);
    }
}

/* Multiplies f by the line's value at (x + s^2, y + sx + t), which is g + t for a g in GF(q^2). */
MC_FUNCTION void miller_times_line(gt_t *f, const miller_line *line, const fp_t *x, const fp_t *y)
{
    fp2_t g, sum, shifted;
    fp_add_limbs(&g.part[0], x, fp_one);
    fp_mul(&g.part[0], &g.part[0], &line->slope);
    fp_add(&g.part[0], &g.part[0], &line->intercept);
    fp_add(&g.part[0], &g.part[0], y);
    fp_add(&g.part[1], x, &line->slope);

    fp2_add(&sum, &f->part[0], &f->part[1]);
    fp4_times_n(&shifted, &f->part[1]);
    fp2_mul(&f->part[0], &f->part[0], &g);
    fp2_mul(&f->part[1], &f->part[1], &g);
    fp2_add(&f->part[0], &f->part[0], &shifted);
    fp2_add(&f->part[1], &f->part[1], &sum);
}

/* r = f^q. That fixes GF(q), and adds 1 to s. To t it adds s, and 1 if m is 3 modulo 4. */
MC_FUNCTION void to_the_q(gt_t *r, const gt_t *f)
{
    fp2_t shifted;
    fp2_conjugate(&r->part[0], &f->part[0]);
    fp2_conjugate(&r->part[1], &f->part[1]);
    fp4_times_n(&shifted, &r->part[1]);
    fp2_add(&r->part[0], &r->part[0], &shifted);
    if (fp_BITS % 4 == 3) {
        fp2_add(&r->part[0], &r->part[0], &r->part[1]);
    }
}

/* f = the product of the pairs' eta-T Miller values, to the power q. */
MC_FUNCTION void eta_loop(gt_t *f, const mc_pair *pairs, size_t count, miller_term *terms)
{
    miller_line space;
    for (size_t j = 0; j < count; j++) {
        g1_to_affine(&terms[j].x, &terms[j].y, pairs[j].q);
        if (!(terms[j].lines = pairs[j].lines)) {
            miller_start(&terms[j].walk, pairs[j].p);
        }
    }
    fp4_set_one(f);
    for (size_t i = 0; i < MILLER_STEPS; i++) {
        if (i < DOUBLINGS) {
            fp4_sqr(f, f);
        }
        for (miller_term *term = terms; term < terms + count; term++) {
            if (!term->lines) {
                miller_next(&space, &term->walk, i);
            }
            miller_times_line(f, term->lines ? &term->lines[i] : &space, &term->x, &term->y);
        }
    }
    to_the_q(f, f);
}

/* r = f to the power (q^4 - 1)/N, which is (q^2 - 1)(q - h + 1). */
MC_FUNCTION void eta_reduce(gt_t *r, const gt_t *f)
{
    gt_t unitary, t;
    fp4_inverse(&t, f);
    fp4_conjugate(&unitary, f);
    fp4_mul(&unitary, &unitary, &t);
    to_the_q(&t, &unitary);
    fp4_mul(r, &t, &unitary);
    gt_double_times(&unitary, DOUBLINGS);
    gt_neg(&unitary, &unitary);
    fp4_mul(r, r, &unitary);
}

/* r = f to the power (q^4 - 1)/order. */
MC_FUNCTION void final_exp(gt_t *r, const gt_t *f)
{
    gt_t reduced;
    eta_reduce(&reduced, f);
    gt_run(r, &reduced, &gt_clearing);
}

/* f = a value that `final_exp` finishes. That raises to the cofactor too, which this must undo. */
MC_FUNCTION void miller_loop(gt_t *f, const mc_pair *pairs, size_t count, miller_term *terms)
{
    eta_loop(f, pairs, count, terms);
    if (g1_COFACTOR > 1) {
        fp4_pow_vartime(f, f, over_cofactor, sizeof over_cofactor);
    }
}
