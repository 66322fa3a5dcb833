/* Template: the exported functions API of the field F. It undefines both. */

MC_STATIC_ASSERT(F(fits), sizeof(API(t)) == sizeof(F(t)));

int API(from_bytes)(API(t) *r, const uint8_t *bytes)
{
    return (int)F(api_decode)(r, bytes, 1);
}

void API(reduce)(API(t) *r, const uint8_t *bytes, size_t size)
{
    F(api_reduce)(r, bytes, size, 1);
}

void API(to_bytes)(uint8_t *bytes, const API(t) *a)
{
    F(api_encode)(bytes, a, 1);
}

int API(equal)(const API(t) *a, const API(t) *b)
{
    return F(api_equal)(a, b);
}

int API(is_zero)(const API(t) *a)
{
    const int result = (int)F(is_zero)((const void *)a);
    F(wipe)();
    return result;
}

void API(add)(API(t) *r, const API(t) *a, const API(t) *b)
{
    F(api_add)(r, a, b);
}

void API(sub)(API(t) *r, const API(t) *a, const API(t) *b)
{
    F(api_sub)(r, a, b);
}

void API(mul)(API(t) *r, const API(t) *a, const API(t) *b)
{
    F(api_mul)(r, a, b);
}

void API(neg)(API(t) *r, const API(t) *a)
{
    F(api_neg)(r, a);
}

void API(inverse)(API(t) *r, const API(t) *a)
{
    F(api_inverse)(r, a);
}

int API(sqrt)(API(t) *r, const API(t) *a)
{
    return F(api_sqrt)(r, a);
}

#if F(HAS_HALF_TRACE)
int API(trace)(const API(t) *a)
{
    return F(api_trace)(a);
}

void API(half_trace)(API(t) *r, const API(t) *a)
{
    F(api_half_trace)(r, a);
}
#endif

#undef API
#undef F
