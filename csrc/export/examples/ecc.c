/* ECDH and ECDSA on byte strings, on a Weierstrass, Edwards or binary curve.
 *
 * A secret key is a big-endian scalar, a public key an uncompressed point, and a signature r and
 * then s. Nonces are RFC 6979's. Each function returns 0 if it refuses a key or a signature. */
#include <string.h>

#include "../selftest/print.h"
#include "choices.h"

enum {
    SECRET_BYTES = ECC(fr_BYTES),
    PUBLIC_BYTES = ECC(g1_BYTES),
    SHARED_BYTES = ECC(fp_BYTES),
    SIGNATURE_BYTES = 2 * SECRET_BYTES
};

static int read_scalar(ECC(fr_t) *k, const uint8_t *bytes)
{
    return ECC(fr_from_bytes)(k, bytes) && !ECC(fr_is_zero)(k);
}

static int read_public(ECC(g1_t) *point, const uint8_t *bytes)
{
    return ECC(g1_from_bytes)(point, bytes, PUBLIC_BYTES) && !ECC(g1_is_identity)(point);
}

/* r = the point's x modulo the order, or 0 at infinity. */
static void x_of(ECC(fr_t) *r, const ECC(g1_t) *point)
{
    uint8_t bytes[PUBLIC_BYTES] = {0};
    ECC(g1_to_bytes)(bytes, point, 0);
    ECC(fr_reduce)(r, bytes + 1, SHARED_BYTES);
}

/* Keeps as many of the first bits as the order has, and returns the length that holds them. */
static size_t leftmost_bits(uint8_t *bytes, size_t size)
{
    const int spare = 8 * SECRET_BYTES - ECC(fr_BITS);
    if (size < SECRET_BYTES) {
        return size;
    }
    for (size_t i = SECRET_BYTES; i--;) {
        bytes[i] = (uint8_t)(((i ? (unsigned)bytes[i - 1] << 8 : 0) | bytes[i]) >> spare);
    }
    return SECRET_BYTES;
}

static void hash_to_scalar(ECC(fr_t) *e, const uint8_t *msg, size_t size)
{
    uint8_t digest[MC_MAX_DIGEST + SECRET_BYTES];
    mc_hash(digest, &ECC_HASH, msg, size);
    ECC(fr_reduce)(e, digest, leftmost_bits(digest, mc_hash_size(&ECC_HASH)));
}

int ecc_public_key(uint8_t pk[PUBLIC_BYTES], const uint8_t sk[SECRET_BYTES])
{
    ECC(fr_t) d;
    ECC(g1_t) point;
    const int ok = read_scalar(&d, sk);
    if (ok) {
        ECC(g1_generator)(&point);
        ECC(g1_mul)(&point, &point, &d);
        ECC(g1_to_bytes)(pk, &point, 0);
    }
    mc_wipe(&d, sizeof d);
    mc_wipe(&point, sizeof point);
    return ok;
}

int ecdh(uint8_t shared[SHARED_BYTES], const uint8_t sk[SECRET_BYTES],
         const uint8_t peer[PUBLIC_BYTES])
{
    struct {
        ECC(fr_t) d;
        ECC(g1_t) point;
        uint8_t bytes[PUBLIC_BYTES];
    } v;
    const int ok = read_scalar(&v.d, sk) && read_public(&v.point, peer);
    if (ok) {
        ECC(g1_mul)(&v.point, &v.point, &v.d);
        ECC(g1_to_bytes)(v.bytes, &v.point, 0);
        memcpy(shared, v.bytes + 1, SHARED_BYTES);
    }
    mc_wipe(&v, sizeof v);
    return ok;
}

/* FIPS 186-5, section 6.4.1. */
int ecdsa_sign(uint8_t sig[SIGNATURE_BYTES], const uint8_t sk[SECRET_BYTES], const uint8_t *msg,
               size_t size)
{
    struct {
        ECC(fr_t) d, e, k, r, s;
        ECC(g1_t) point;
        uint8_t seed[2 * SECRET_BYTES], nonce[SECRET_BYTES];
    } v;
    const int is_key = read_scalar(&v.d, sk);
    int ok = 0;
    hash_to_scalar(&v.e, msg, size);
    memcpy(v.seed, sk, SECRET_BYTES);
    ECC(fr_to_bytes)(v.seed + SECRET_BYTES, &v.e);
    /* At least half of all candidates are below the order. */
    for (unsigned attempt = 0; is_key && !ok && attempt < 512; attempt++) {
        mc_rfc6979(v.nonce, SECRET_BYTES, &ECC_HASH, v.seed, sizeof v.seed, attempt);
        leftmost_bits(v.nonce, SECRET_BYTES);
        if (!read_scalar(&v.k, v.nonce)) {
            continue;
        }
        ECC(g1_generator)(&v.point);
        ECC(g1_mul)(&v.point, &v.point, &v.k);
        x_of(&v.r, &v.point);
        ECC(fr_mul)(&v.s, &v.r, &v.d);
        ECC(fr_add)(&v.s, &v.s, &v.e);
        ECC(fr_inverse)(&v.k, &v.k);
        ECC(fr_mul)(&v.s, &v.s, &v.k);
        ok = !ECC(fr_is_zero)(&v.r) && !ECC(fr_is_zero)(&v.s);
    }
    if (ok) {
        ECC(fr_to_bytes)(sig, &v.r);
        ECC(fr_to_bytes)(sig + SECRET_BYTES, &v.s);
    }
    mc_wipe(&v, sizeof v);
    return ok;
}

/* Section 6.4.2. */
int ecdsa_verify(const uint8_t pk[PUBLIC_BYTES], const uint8_t *msg, size_t size,
                 const uint8_t sig[SIGNATURE_BYTES])
{
    ECC(fr_t) r, s, u;
    ECC(g1_t) key, point;
    if (!read_public(&key, pk) || !read_scalar(&r, sig) || !read_scalar(&s, sig + SECRET_BYTES)) {
        return 0;
    }
    ECC(fr_inverse)(&s, &s);
    ECC(fr_mul)(&u, &r, &s);
    ECC(g1_mul)(&key, &key, &u);
    hash_to_scalar(&u, msg, size);
    ECC(fr_mul)(&u, &u, &s);
    ECC(g1_generator)(&point);
    ECC(g1_mul)(&point, &point, &u);
    ECC(g1_add)(&point, &point, &key);
    x_of(&u, &point);
    return ECC(fr_equal)(&u, &r);
}

int main(void)
{
    /* A real key is drawn at random, until ecc_public_key takes it. */
    static const uint8_t sk[SECRET_BYTES] = {[SECRET_BYTES - 1] = 3}, msg[3] = {'a', 'b', 'c'};
    uint8_t pk[PUBLIC_BYTES], shared[SHARED_BYTES], sig[SIGNATURE_BYTES];
    if (!ecc_public_key(pk, sk) || !ecdh(shared, sk, pk) || !ecdsa_sign(sig, sk, msg, 3) ||
        !ecdsa_verify(pk, msg, 3, sig)) {
        return 1;
    }
    print_hex("public", pk, sizeof pk);
    print_hex("shared", shared, sizeof shared);
    print_hex("signature", sig, sizeof sig);
    return 0;
}
