/* What this CPU and its operating system can run. */
#ifndef RUNTIME_CPU_H
#define RUNTIME_CPU_H

#include <cpuid.h>

#include "runtime/entry.h"

static inline bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

/* XGETBV is itself illegal unless OSXSAVE is set. */
static inline bool os_saves_ymm(unsigned leaf1_ecx)
{
    const unsigned xmm_and_ymm = 6;
    unsigned low = 0;
    unsigned high = 0;

    if (has_all(leaf1_ecx, bit_OSXSAVE)) {
        __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    }
    return has_all(low, xmm_and_ymm);
}

/* The NEEDS_ flags that are met. */
static inline unsigned cpu_features(void)
{
    unsigned unused = 0;
    unsigned leaf1_ecx = 0;
    unsigned leaf7_ebx = 0;
    unsigned leaf7_ecx = 0;
    unsigned features = 0;

    __get_cpuid(1, &unused, &unused, &leaf1_ecx, &unused);
    __get_cpuid_count(7, 0, &unused, &leaf7_ebx, &leaf7_ecx, &unused);
    if (has_all(leaf1_ecx, bit_PCLMUL | bit_SSSE3)) {
        features |= NEEDS_PCLMUL;
    }
    if (has_all(leaf1_ecx, bit_AVX | bit_FMA) && has_all(leaf7_ebx, bit_AVX2 | bit_BMI2) &&
        os_saves_ymm(leaf1_ecx)) {
        features |= NEEDS_AVX2;
    }
    if (has_all(leaf7_ecx, bit_VPCLMULQDQ)) {
        features |= NEEDS_VPCLMUL;
    }
    if (has_all(leaf7_ebx, bit_ADX | bit_BMI2)) {
        features |= NEEDS_ADX;
    }
    return features;
}

#endif
