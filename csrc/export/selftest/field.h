/* Template: the test of the field API, whose answer ANSWER names. It undefines both. */

static int ANSWER(passes)(void)
{
    API(t) a, b, t;
    uint8_t bytes[API(BYTES)];
    API(reduce)(&a, message, sizeof message);
    API(reduce)(&b, message, 7);
    API(mul)(&t, &a, &b);
    API(sub)(&t, &t, &a);
    API(inverse)(&t, &t);
    API(neg)(&t, &t);
    API(add)(&t, &t, &b);
    API(mul)(&t, &t, &t);
    int ok = API(sqrt)(&t, &t);
    API(to_bytes)(bytes, &t);
    ok &= SAME(bytes, ANSWER(answer)) & API(from_bytes)(&a, bytes);
    API(sub)(&b, &a, &t);
    ok &= API(equal)(&a, &t) & API(is_zero)(&b);
#if ANSWER(HAS_HALF_TRACE)
    /* v^2 + v has the trace 0, and 1 has the trace 1. */
    API(mul)(&b, &t, &t);
    API(add)(&b, &b, &t);
    API(half_trace)(&a, &b);
    API(mul)(&t, &a, &a);
    API(add)(&t, &t, &a);
    API(reduce)(&a, (const uint8_t *)"\1", 1);
    ok &= API(equal)(&t, &b) & !API(trace)(&b) & API(trace)(&a);
#endif
    memset(bytes, 0xff, sizeof bytes);
    return ok & !API(from_bytes)(&a, bytes);
}

#undef API
#undef ANSWER
