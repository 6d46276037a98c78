/* The eta_T pairing and G_T in one variant. */
#ifndef RUNTIME_BINARY_PAIRING_H
#define RUNTIME_BINARY_PAIRING_H

#include "runtime/binary/curve.h"

enum {
    HALF_DEGREE = (FIELD_DEGREE + 1) / 2
};

typedef struct {
    fe c[GT_DEGREE];
} ext;

static void ext_load(ext *r, const word *a)
{
    load(r->c, GT_DEGREE, a, 0, 1);
}

static void ext_store(word *r, size_t filled, const ext *a)
{
    store(r, GT_WORDS, filled, a->c, GT_DEGREE);
}

static void ext_identity(void *r)
{
    ext_load(r, GT_ONE);
}

static bool ext_is_one(const ext *a)
{
    word value[GT_WORDS];

    ext_store(value, 1, a);
    return words_equal(value, GT_ONE, GT_WORDS);
}

static void miller(ext *f, const word *p, const word *q, size_t filled)
{
    fe roots[2];
    fe squares[2];
    size_t rounds = HALF_DEGREE - 1;

    load(roots, 2, p, G1_WORDS, filled);
    load(squares, 2, q, G2_WORDS, filled);
    miller_start(f, roots, squares);
    for (; rounds >= MILLER_STRIDE; rounds -= MILLER_STRIDE) {
        miller_stride(f, roots, squares);
    }
    for (; rounds > 0; rounds--) {
        miller_step(f, roots, squares);
    }
}

/* f = f^((q^2 - 1)(q + 1 - nu*2^h)) */
static void final_power(ext *f)
{
    fe half_norm[2];
    fe norm;
    ext w;

    ext_norms(half_norm, &norm, f);
    fe_inv(&norm, &norm);
    ext_unitary(f, f, half_norm, &norm);
    w = *f;
    for (size_t i = 0; i < HALF_DEGREE; i++) {
        ext_sqr(&w, &w);
    }
    ext_finish(f, f, &w);
}

static void pairings(word *r, const word *p, const word *q, size_t n, bool tate)
{
    for (size_t i = 0; i < n; i += LANES) {
        ext f;

        miller(&f, p + (i * G1_WORDS), q + (i * G2_WORDS), lanes_filled(i, n));
        final_power(&f);
        if (tate) {
            eta_to_tate(&f, &f);
        }
        ext_store(r + (i * GT_WORDS), lanes_filled(i, n), &f);
    }
    mask_trivial_pairs(r, p, q, n);
}

static void entry_eta(word *r, const word *p, const word *q, size_t n)
{
    pairings(r, p, q, n, false);
}

static void entry_tate(word *r, const word *p, const word *q, size_t n)
{
    pairings(r, p, q, n, true);
}

static void entry_gt_mul(word *r, const word *a, const word *b)
{
    ext f;
    ext g;

    ext_load(&f, a);
    ext_load(&g, b);
    ext_mul(&f, &f, &g);
    ext_store(r, 1, &f);
}

static void entry_miller_product(word *r, pair_list pairs)
{
    const word *p = pairs.p;
    const word *q = pairs.q;
    const size_t n = pairs.n;

    words_copy(r, GT_ONE, GT_WORDS);
    for (size_t i = 0; i < n; i += LANES) {
        const size_t filled = lanes_filled(i, n);
        word factors[LANES * GT_WORDS];
        ext f;

        miller(&f, p + (i * G1_WORDS), q + (i * G2_WORDS), filled);
        ext_store(factors, filled, &f);
        mask_trivial_pairs(factors, p + (i * G1_WORDS), q + (i * G2_WORDS), filled);
        for (size_t lane = 0; lane < filled; lane++) {
            entry_gt_mul(r, r, factors + (lane * GT_WORDS));
        }
    }
}

static void entry_final_power(word *r, const word *a)
{
    ext f;

    ext_load(&f, a);
    final_power(&f);
    ext_store(r, 1, &f);
}

static bool entry_final_power_is_one(const word *a)
{
    ext f;

    ext_load(&f, a);
    final_power(&f);
    return ext_is_one(&f);
}

static void entry_gt_inv(word *r, const word *a)
{
    ext f;

    ext_load(&f, a);
    ext_conjugate(&f, &f);
    ext_store(r, 1, &f);
}

/* Elements of norm 1, whose inverse is their conjugate. */
static const group_law unitary_law = {
    WORDS(ext), ext_identity, ext_mul, ext_sqr, ext_conjugate, NULL,
};

static void entry_gt_pow(word *r, const word *a, const uint8_t *k, size_t len)
{
    ext room[MULTIPLES + SCRATCH];
    ext f;

    ext_load(&f, a);
    power(&unitary_law, &f, &f, k, len, room);
    ext_store(r, 1, &f);
}

static bool entry_gt_in_subgroup(const word *a)
{
    word norm[GT_WORDS];
    word raised[GT_WORDS];

    entry_gt_inv(norm, a);
    entry_gt_mul(norm, norm, a);
    entry_gt_pow(raised, a, ORDER, sizeof ORDER);
    return words_equal(norm, GT_ONE, GT_WORDS) & words_equal(raised, GT_ONE, GT_WORDS);
}

#define CURVE_ENTRIES                                                                              \
    .g1 = GROUP_ENTRIES, .g2 = GROUP_ENTRIES, .gt_mul = entry_gt_mul, .gt_inv = entry_gt_inv,      \
    .gt_pow = entry_gt_pow, .gt_in_subgroup = entry_gt_in_subgroup,                                \
    .pairings = {entry_eta, entry_tate}, .miller_product = entry_miller_product,                   \
    .final_power = entry_final_power, .final_power_is_one = entry_final_power_is_one

#endif
