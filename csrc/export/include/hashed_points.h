/* RFC 9380's hash_to_curve; on a binary curve, with a map of our own choice.
 * Returns 0 unless the tag has 1 to 255 bytes. */
int API(hash)(API(t) *r, const uint8_t *msg, size_t size, const uint8_t *dst, size_t dst_size);
