/* GT among the elements of GF(q^4) whose norm over GF(q^2) is 1.
 *
 * Values are stored. Everything is constant-time, and outputs may alias inputs. */

typedef fp4_t gt_t;

MC_INLINE void gt_neg(gt_t *r, const gt_t *a)
{
    fp4_conjugate(r, a);
}

MC_INLINE void gt_double(gt_t *r, const gt_t *a)
{
    fp4_sqr(r, a);
}

MC_INLINE void gt_double_times(gt_t *r, int n)
{
    while (n--) {
        gt_double(r, r);
    }
}
