/* A variant's own elements of F_p, and the way to and from the public layout. */
#ifndef RUNTIME_PRIME_ELEMENTS_H
#define RUNTIME_PRIME_ELEMENTS_H

#include "runtime/lanes.h"
#include "runtime/prime/inverse.h"

typedef struct {
    _Alignas(ALIGNMENT) word w[ELEMENT_WORDS];
} fe;

/* `count` elements that follow each other, from `filled` objects that lie `stride` apart. */
static void load(fe *r, size_t count, const word *a, size_t stride, size_t filled)
{
    for (size_t i = 0; i < count; i++) {
#if IS_SCALAR
        gather(r[i].w, a + (i * FE_WORDS), stride, filled);
#else
        _Alignas(ALIGNMENT) word words[FE_WORDS * WIDTH];

        gather(words, a + (i * FE_WORDS), stride, filled);
        fe_from_words(&r[i], words);
#endif
    }
}

static void store(word *r, size_t stride, size_t filled, const fe *a, size_t count)
{
    for (size_t i = 0; i < count; i++) {
#if IS_SCALAR
        (void)stride;
        (void)filled;
        fe_canonical(r + (i * FE_WORDS), &a[i]);
#else
        fe integers;

        fe_to_integers(&integers, &a[i]);
        for (size_t lane = 0; lane < filled; lane++) {
            word limbs[ELEMENT_WORDS / WIDTH];

            for (size_t j = 0; j < LENGTH(limbs); j++) {
                limbs[j] = integers.w[(j * WIDTH) + lane];
            }
            public_from_limbs(r + (lane * stride) + (i * FE_WORDS), limbs);
        }
#endif
    }
}

/* Of the first lane. */
static word fe_is_zero(const fe *a)
{
    word value[FE_WORDS];

    store(value, 0, 1, a, 1);
    return words_are_zero(value, FE_WORDS);
}

static void fe_invert(fe *a, size_t filled)
{
    word values[LANES * FE_WORDS];

    store(values, FE_WORDS, filled, a, 1);
    for (size_t lane = 0; lane < filled; lane++) {
        entry_fe_inv(values + (lane * FE_WORDS), values + (lane * FE_WORDS));
    }
    load(a, 1, values, FE_WORDS, filled);
}

#endif
