/* G2, GT and the pairing, over a tower whose top field is FK, with FM next below it. G2 is over FD.
 *
 * The generator names the three headers that depend on the curve: GT_HEADER for the shape of the
 * top field, VALUES_HEADER for the twist or distortion map, and FAMILY_HEADER for the hard part.
 * Over GF(2^m) it names only the first. */

#if IS_SYMMETRIC
#define G2(name) g1_##name
#endif
#if !IS_SYMMETRIC
#define G2(name) g2_##name
#define G(name) g2_##name
#define F(name) FD(name)
#include "../group/weierstrass.h"
#endif

/* The group that the Miller loop runs on, and its field. */
#if LOOPS_ON_G1
#define GQ(name) g1_##name
#define FQ(name) fp_##name
#else
#define GQ(name) G2(name)
#define FQ(name) FD(name)
#endif

/* The form in which the pairing is worked out: GT, and the top two fields. Lanes have their own. */
#define GW(name) gt_##name
#define WK(name) FK(name)
#define WM(name) FM(name)
#define LONG_RUN (5 + 96 / EMBEDDING_DEGREE)
#include GT_HEADER
#include "gt_law.h"
#if HAS_LANES
#include "../kernels/avx2/gt.h"
#endif

#include "gt.h"

#if !IS_BINARY
#include "final_exp.h"
#include "lines.h"
#include "miller.h"
#endif
#if IS_BINARY
#include "../binary/eta.h"
#endif

#if HAS_TRACES
#include "trace.h"
#endif

#include "pairing_interface.h"
