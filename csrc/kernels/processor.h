/* Asking the processor which kernels it runs (Intel's Software Developer's Manual, volume 1,
 * "Detection of Intel AVX2", and volume 2, CPUID). */
#ifndef MC_PROCESSOR_H
#define MC_PROCESSOR_H

#include "x86.h"

#if MC_HAS_X86_KERNELS
#include <cpuid.h>

/* Whether the system saves the 256-bit registers when it switches threads. */
static inline int keeps_wide_registers(void)
{
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX)) {
        return 0;
    }
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & 6) == 6;
}
#endif

/* Returns how many of "portable", "clmul", "adx" and "avx2" this build and this processor can run.
 * Each of them needs all that the one before it does. */
static inline int count_kernels(void)
{
#if MC_HAS_X86_KERNELS
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_PCLMUL) || !(c & bit_SSSE3)) {
        return 1;
    }
    if (__get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_BMI2) && (b & bit_ADX)) {
        return MC_ALIGNS_VECTORS && (b & bit_AVX2) && keeps_wide_registers() ? 4 : 3;
    }
    return 2;
#else
    return 1;
#endif
}

#endif
