/* A finite field. */
typedef union {
    unsigned char opaque[API(SIZE)];
    mc_alignment alignment;
} API(t);

/* Reads BYTES big-endian bytes, and returns whether they are below the prime. If not, r is
 * their remainder. */
int API(from_bytes)(API(t) *r, const uint8_t *bytes);
/* Reads a big-endian number of any length, modulo the prime. */
void API(reduce)(API(t) *r, const uint8_t *bytes, size_t size);
void API(to_bytes)(uint8_t *bytes, const API(t) *a);
int API(equal)(const API(t) *a, const API(t) *b);
int API(is_zero)(const API(t) *a);
void API(add)(API(t) *r, const API(t) *a, const API(t) *b);
void API(sub)(API(t) *r, const API(t) *a, const API(t) *b);
void API(mul)(API(t) *r, const API(t) *a, const API(t) *b);
void API(neg)(API(t) *r, const API(t) *a);
/* The inverse of 0 is 0. */
void API(inverse)(API(t) *r, const API(t) *a);
/* Returns whether a is a square. If it is, r is its even root. */
int API(sqrt)(API(t) *r, const API(t) *a);
