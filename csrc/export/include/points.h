/* A group of points. Every value is in the subgroup of prime order. */
typedef union {
    unsigned char opaque[API(SIZE)];
    mc_alignment alignment;
} API(t);

void API(identity)(API(t) *r);
void API(generator)(API(t) *r);
/* Reads the "miracl" format, and returns whether it is a point of the subgroup. That may be the
 * identity, which r also is after a refusal. */
int API(from_bytes)(API(t) *r, const uint8_t *bytes, size_t size);
/* Returns the length: BYTES or COMPRESSED_BYTES, or 1 for a Weierstrass or binary curve's identity.
 * A Montgomery curve's is written as zeros, which are refused on reading. */
size_t API(to_bytes)(uint8_t *bytes, const API(t) *a, int compressed);
int API(equal)(const API(t) *a, const API(t) *b);
int API(is_identity)(const API(t) *a);
void API(neg)(API(t) *r, const API(t) *a);
void API(mul)(API(t) *r, const API(t) *a, const CURVE(fr_t) *k);
