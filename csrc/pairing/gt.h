/* GT, as a subgroup of the top field FK, from its law. Values are stored. Everything is
 * constant-time, and outputs may alias inputs. */

MC_FUNCTION mc_flag gt_equal(const gt_t *a, const gt_t *b)
{
    return FK(equal)(a, b);
}

#define G(name) gt_##name

#include "../group/whole_entries.h"

#include "../group/multiply.h"

/* Accepts any field element. It first tests that the order divides the k-th cyclotomic polynomial
 * at p, which is q^2 - q + 1 for q = p^(k/6), or else p^(k/2) + 1 (Scott, ePrint 2021/1130). */
MC_FUNCTION mc_flag gt_in_subgroup(const gt_t *a)
{
    gt_t expected, t;
#if EMBEDDING_DEGREE < 6
    gt_identity(&expected);
    gt_neg(&t, a);
#else
    FK(frobenius_times)(&expected, a, EMBEDDING_DEGREE / 6);
    FK(frobenius_times)(&t, &expected, EMBEDDING_DEGREE / 6);
#endif
    FK(mul)(&t, &t, a);
    return (1 ^ FK(is_zero)(a)) & FK(equal)(&t, &expected) & gt_passes_membership(a);
}

#include "../group/group_interface.h"
#undef G
