/* The entry points and the descriptor of the pairing. */

/* pairing_wipe is for the deeper of the final exponentiation and a step of the Miller loop. */
#if HAS_LANES
MC_WIPER(pairing_wipe, (HARD_PART_VALUES + 3) * sizeof(gt_lanes_t) + gt_LANES_DEPTH)

#define MILLER_SCRATCH (sizeof(miller_term) + sizeof(mc_columns4))

MC_FUNCTION void miller_value(gt_t *r, const mc_pair *pairs, size_t count, int finish,
                              void *scratch)
{
    gt_lanes_t f;
    miller_loop(&f, pairs, count, align_vectors(scratch));
    if (finish) {
        final_exp(&f, &f);
    }
    gt_lanes_leave(r, &f);
}

MC_FUNCTION void final_value(gt_t *r, const gt_t *a)
{
    gt_lanes_t f;
    gt_lanes_enter(&f, a);
    final_exp(&f, &f);
    gt_lanes_leave(r, &f);
}
#else
MC_WIPER(pairing_wipe, MC_MAX((HARD_PART_VALUES + 8) * sizeof(gt_t), 16 * sizeof(GQ(t))))

#define MILLER_SCRATCH sizeof(miller_term)

MC_INLINE void miller_value(gt_t *r, const mc_pair *pairs, size_t count, int finish, void *scratch)
{
#if IS_BINARY
    if (finish) {
        eta_loop(r, pairs, count, scratch);
        eta_reduce(r, r);
        return;
    }
#endif
    miller_loop(r, pairs, count, scratch);
    if (finish) {
        final_exp(r, r);
    }
}

MC_INLINE void final_value(gt_t *r, const gt_t *a)
{
    final_exp(r, a);
}
#endif

static void api_prepare(void *table, const void *q)
{
    miller_prepare(table, q);
    pairing_wipe();
}

static void api_miller(void *r, const mc_pair *pairs, size_t count, int finish, void *scratch)
{
    miller_value(r, pairs, count, finish, scratch);
    wipe(scratch, count * MILLER_SCRATCH);
    pairing_wipe();
}

static void api_final_exp(void *r, const void *f)
{
    final_value(r, f);
    pairing_wipe();
}

#if HAS_TRACES
static void api_trace(void *r, const void *a)
{
    gt_trace(r, a);
    pairing_wipe();
}

static void api_trace_pow(void *r, const void *trace, const uint8_t *k, size_t size)
{
    gt_trace_pow(r, trace, k, size);
    pairing_wipe();
}
#endif

MC_CONSTANT mc_pairing pairing_descriptor = {
    .g2 = &G2(points),
    .gt = &gt_descriptor,
    .loops_on_g1 = LOOPS_ON_G1,
    .lines_size = MILLER_STEPS * sizeof(miller_line),
    .prepare = api_prepare,
    .miller_scratch_size = MILLER_SCRATCH,
    .miller = api_miller,
    .final_exp = api_final_exp,
#if HAS_TRACES
    .trace = api_trace,
    .trace_pow = api_trace_pow,
#endif
};
