/* GF(2^m) in one variant: the loops around its kernels, and its entry points. */
#ifndef RUNTIME_BINARY_FIELD_H
#define RUNTIME_BINARY_FIELD_H

#include "runtime/lanes.h"

/* One element in each lane. */
typedef struct {
    _Alignas(ALIGNMENT) word w[ELEMENT_WORDS];
} fe;

/* `count` elements that follow each other, from `filled` objects that lie `stride` apart. */
static inline void load(fe *r, size_t count, const word *a, size_t stride, size_t filled)
{
    for (size_t i = 0; i < count; i++) {
        gather(r[i].w, a + (i * FE_WORDS), stride, filled);
    }
}

static inline void store(word *r, size_t stride, size_t filled, const fe *a, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        scatter(r + (i * FE_WORDS), stride, filled, a[i].w);
        for (size_t lane = 0; lane < filled; lane++) { /* kernels leave padding as it was */
            words_clear(r + (lane * stride) + (i * FE_WORDS) + USED_WORDS, FE_WORDS - USED_WORDS);
        }
    }
}

/* Itoh and Tsujii: z[i] = a^(2^CHAIN[i] - 1), and 1/a is the square of the last. */
static void fe_inv(fe *r, const fe *a)
{
    fe z[LENGTH(CHAIN)];

    z[0] = *a;
    for (size_t i = 1; i < LENGTH(CHAIN); i++) {
        const size_t addend = CHAIN_ADDENDS[i];

        fe_sqr(&z[i], &z[i - 1]);
        for (size_t j = 1; j < CHAIN[addend]; j++) {
            fe_sqr(&z[i], &z[i]);
        }
        fe_mul(&z[i], &z[i], &z[addend]);
    }
    fe_sqr(r, &z[LENGTH(CHAIN) - 1]);
}

static void entry_fe_copy(word *r, const word *a)
{
    words_copy(r, a, FE_WORDS);
}

SPECIALIZED void apply(void (*operation)(void *, const void *, const void *), word *r,
                       const word *a, const word *b, size_t filled)
{
    fe x;
    fe y;

    load(&x, 1, a, FE_WORDS, filled);
    load(&y, 1, b, FE_WORDS, filled);
    operation(&x, &x, &y);
    store(r, FE_WORDS, filled, &x, 1);
}

static void entry_fe_add(word *r, const word *a, const word *b)
{
    apply(fe_add, r, a, b, 1);
}

static void entry_fe_mul(word *r, const word *a, const word *b)
{
    apply(fe_mul, r, a, b, 1);
}

static void entry_fe_mul_batch(word *r, const word *a, const word *b, size_t n)
{
    for (size_t i = 0; i < n; i += LANES) {
        const size_t at = i * FE_WORDS;

        apply(fe_mul, r + at, a + at, b + at, lanes_filled(i, n));
    }
}

static void entry_fe_sqr(word *r, const word *a)
{
    fe x;

    load(&x, 1, a, 0, 1);
    fe_sqr(&x, &x);
    store(r, 0, 1, &x, 1);
}

static void entry_fe_inv(word *r, const word *a)
{
    fe x;

    load(&x, 1, a, 0, 1);
    fe_inv(&x, &x);
    store(r, 0, 1, &x, 1);
}

static bool entry_fe_sqrt(word *r, const word *a)
{
    fe x;

    load(&x, 1, a, 0, 1);
    fe_sqrt(&x, &x);
    store(r, 0, 1, &x, 1);
    return true;
}

/* The sum of a^(4^i) for i from 0 to (m - 1)/2. It is public only for odd m. */
static void entry_fe_half_trace(word *r, const word *a)
{
    fe x;
    fe sum;

    load(&x, 1, a, 0, 1);
    sum = x;
    for (size_t i = 1; 2 * i < FIELD_DEGREE; i++) {
        fe_sqr(&sum, &sum);
        fe_sqr(&sum, &sum);
        fe_add(&sum, &sum, &x);
    }
    store(r, 0, 1, &sum, 1);
}

#define FIELD_ENTRIES                                                                              \
    .fe_import = entry_fe_copy, .fe_export = entry_fe_copy, .fe_add = entry_fe_add,                \
    .fe_sub = entry_fe_add, .fe_mul = entry_fe_mul, .fe_sqr = entry_fe_sqr,                        \
    .fe_inv = entry_fe_inv, .fe_sqrt = entry_fe_sqrt, .fe_half_trace = entry_fe_half_trace,        \
    .fe_mul_batch = entry_fe_mul_batch

#endif
