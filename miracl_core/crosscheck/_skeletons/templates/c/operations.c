// The operations. Those here compute on big-endian bytes, until they call your library.
#include <string.h>

#include "adapter.h"

// The curve's name, as JSON spells it.
const char CURVE[] = "@CURVE@";

// Members of the reply to `hello`.
const char HELLO[] = "\"name\": \"my port\", \"conventions\": {}, \"lacks\": []";

static const char MODULUS[] = "@P@";
enum { SIZE = sizeof MODULUS / 2 };

typedef struct {
    unsigned char bytes[SIZE];
} element;

static element read_element(json value)
{
    element a;
    read_number(a.bytes, SIZE, value);
    return a;
}

static element modulus(void)
{
    return read_element(make_text(MODULUS));
}

// Adds sign * b to a, and returns the carry out of it: 1, 0 or -1.
static int combine(element *a, int sign, element b)
{
    int carry = 0;
    for (size_t i = SIZE; i--;) {
        carry += a->bytes[i] + sign * b.bytes[i];
        a->bytes[i] = (unsigned char)carry;
        carry = (carry - a->bytes[i]) / 256;
    }
    return carry;
}

// Writes a value that with its carry is below twice the modulus as an element.
static json reduced(element a, int carry)
{
    element less = a;
    return make_hex(carry + combine(&less, -1, modulus()) < 0 ? a.bytes : less.bytes, SIZE);
}

static json fp_add(json in)
{
    element a = read_element(member(in, "a"));
    int carry = combine(&a, 1, read_element(member(in, "b")));
    return reduced(a, carry);
}

static json fp_neg(json in)
{
    element negative = modulus();
    combine(&negative, -1, read_element(member(in, "a")));
    return reduced(negative, 0);
}

static json fp_decode(json in)
{
    size_t length;
    const unsigned char *encoded = read_bytes(member(in, "data"), &length);
    element p = modulus();
    if (length != SIZE || memcmp(encoded, p.bytes, SIZE) >= 0)
        return refuse("not an element");
    return make_hex(encoded, SIZE);
}

const operation OPERATIONS[] = {
    {"fp.add", fp_add},
    {"fp.neg", fp_neg},
    {"fp.decode", fp_decode},
    // @OPERATIONS@
    {NULL, NULL},
};
