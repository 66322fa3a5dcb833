/* Template: the group G of y^2 + xy = x^3 + ax^2 + b over the binary field F, whose cofactor is 2
 * or 4. It undefines both.
 *
 * Coordinates are stored. Everything is constant-time, and outputs may alias inputs. */
#include "law.h"

#include "../group/multiply.h"
#include "ladder.h"
#if HAS_TAU_MUL
#include "koblitz.h"
#endif

/* y is no plain quotient of two coordinates. */
enum { G(DENOMINATOR) = 0 };

MC_FUNCTION void G(mul)(G(t) *r, const G(t) *a, const uint8_t *k, size_t size, int proven)
{
#if HAS_TAU_MUL
    if (proven) {
        G(tau_mul)(r, a, k);
        return;
    }
#endif
    G(ladder)(r, a, k, size, proven ? fr_BITS : 8 * size);
}

#include "equation.h"

MC_FUNCTION mc_flag G(in_subgroup)(const G(t) *a)
{
    F(t) x, y;
    const mc_flag is_finite = G(to_affine)(&x, &y, a);
    return (1 ^ is_finite) | G(is_member)(&x, &y);
}

#if !IS_EXPORTED
#include "reading.h"
#endif
#include "map.h"

#include "../group/cofactor.h"

#include "../group/points_interface.h"
