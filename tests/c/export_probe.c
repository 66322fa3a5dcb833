/* Every function that takes a secret, of a library exported with the five curves below. */
#include "export_probe.h"

#include "mc_aes.h"
#include "mc_curve_bn254.h"
#include "mc_curve_c25519.h"
#include "mc_curve_ed25519.h"
#include "mc_curve_k233.h"
#include "mc_curve_ristretto255.h"
#include "mc_hash.h"
#include "mc_modular.h"

static uint8_t out[mc_bn254_gt_BYTES], opened[256];

static void probe_25519(void)
{
    static mc_ed25519_fr_t k;
    static mc_ed25519_g1_t p;
    static mc_c25519_fr_t j;
    static mc_c25519_g1_t u;
    PROBE_FIELD(mc_ed25519_fr);
    PROBE_FIELD(mc_ed25519_fp);
    mc_ed25519_fr_reduce(&k, seed, 50);
    PROBE_POINTS(mc_ed25519_g1, p, k);
    CHECK(mc_ed25519_g1_add(&p, &p, &p));
    PROBE_FIELD(mc_c25519_fr);
    PROBE_FIELD(mc_c25519_fp);
    mc_c25519_fr_reduce(&j, seed, 50);
    PROBE_POINTS(mc_c25519_g1, u, j);
    CHECK(mc_c25519_g1_ladder(out, seed, seed + 32, 32));
}

static void probe_ristretto255(void)
{
    static mc_ristretto255_fr_t k;
    static mc_ristretto255_g1_t p;
    PROBE_FIELD(mc_ristretto255_fr);
    PROBE_FIELD(mc_ristretto255_fp);
    mc_ristretto255_fr_reduce(&k, seed, 50);
    PROBE_POINTS(mc_ristretto255_g1, p, k);
    CHECK(mc_ristretto255_g1_add(&p, &p, &p));
    CHECK(mc_ristretto255_g1_from_uniform_bytes(&p, seed));
}

static void probe_k233(void)
{
    static mc_k233_fr_t k;
    static mc_k233_fp_t u;
    static mc_k233_g1_t p;
    PROBE_FIELD(mc_k233_fr);
    PROBE_FIELD(mc_k233_fp);
    mc_k233_fp_reduce(&u, seed, 50);
    CHECK(sink = (size_t)mc_k233_fp_trace(&u));
    CHECK(mc_k233_fp_half_trace(&u, &u));
    mc_k233_fr_reduce(&k, seed, 50);
    PROBE_POINTS(mc_k233_g1, p, k);
    CHECK(mc_k233_g1_add(&p, &p, &p));
}

static void probe_hash(const mc_hash_kind *kind)
{
    static mc_hash_state state;
    CHECK(mc_hash(out, kind, seed, 200));
    mc_hash_start(&state, kind);
    CHECK(mc_hash_update(&state, seed, 200));
    CHECK(mc_hash_finish(out, &state));
    CHECK(mc_hmac(out, kind, seed, 200, seed, 30));
    CHECK(mc_rfc6979(out, 66, kind, seed, 64, 1));
    CHECK_TRUE(mc_expand_xmd(out, 100, kind, seed, 200, tag, sizeof tag));
}

static void probe_aes(void)
{
    static mc_aes_key key;
    CHECK_TRUE(mc_aes_prepare(&key, seed, 32));
    memcpy(opened, seed, 16);
    CHECK_TRUE(mc_aes_ecb_encrypt(out, &key, seed, 80));
    CHECK_TRUE(mc_aes_ecb_decrypt(out, &key, seed, 80));
    CHECK_TRUE(mc_aes_cbc_encrypt(out, opened, &key, seed, 80));
    CHECK_TRUE(mc_aes_cbc_decrypt(out, opened, &key, seed, 80));
    CHECK(mc_aes_ctr(out, opened, &key, seed, 81));
    CHECK_TRUE(mc_aes_gcm_encrypt(out, &key, seed, 13, seed, 20, seed, 81));
    CHECK_TRUE(mc_aes_gcm_decrypt(opened, &key, seed, 13, seed, 20, out, 81 + 16));
}

static void run(void)
{
    static const mc_number m = {opened, 128}, a = {seed + 1, 256}, b = {seed + 2, 6};
    probe_25519();
    probe_ristretto255();
    probe_k233();
    PROBE_PAIRING(mc_bn254);
    probe_hash(&mc_sha256);
    probe_hash(&mc_sha512);
    probe_hash(&mc_sha3_256);
    CHECK(mc_shake128(out, 200, seed, 200));
    CHECK(mc_shake256(out, 200, seed, 200));
    CHECK_TRUE(mc_expand_xof(out, 200, seed, 200, tag, sizeof tag));
    probe_aes();
    memcpy(opened, seed, 128);
    opened[0] |= 1, opened[127] |= 1;
    CHECK_TRUE(mc_modular_mul_add(out, a, a, b, m));
    CHECK_TRUE(mc_modular_pow(out, a, b, m));
}
