/* Miller's loop over points of G2, for several pairs at once with the squarings shared. */
#ifndef RUNTIME_PRIME_MILLER_H
#define RUNTIME_PRIME_MILLER_H

#include "runtime/prime/groups.h"
#include "runtime/prime/target.h"

typedef struct {
    fe c[LINE_ELEMENTS];
} line;

/* One pair in each lane. */
typedef struct {
    fe t[STATE_ELEMENTS];
    fe at[WHERE_ELEMENTS];
    g2_point q[2];       /* Q and -Q */
    word ignored[WIDTH]; /* set in the lanes whose lines are to be left out */
    bool may_ignore;
} miller_pair;

/* A product that is still empty is not squared, and takes its first factor as it is. */
typedef struct {
    ext *f;
    bool empty;
} miller_product;

static void pair_load(miller_pair *pair, const word *p, const word *q, size_t filled)
{
    g1_point point;

    g1_load_affine(&point, p, filled);
    miller_where(pair->at, &point);
    g2_load_affine(&pair->q[0], q, filled);
    g2_negate(&pair->q[1], &pair->q[0]);
    pair->may_ignore = false;
}

/* For a product, in which a lane that is spare, or has a point at infinity, must count as 1. */
static void pair_ignore_trivial(miller_pair *pair, const word *p, const word *q, size_t filled)
{
    for (size_t i = 0; i < WIDTH; i++) {
        const size_t lane = i % LANES;

        pair->ignored[i] = lane < filled ? pair_is_trivial(p, q, lane) : ~(word)0;
    }
    pair->may_ignore = true;
}

static void absorb(miller_product *product, const miller_pair *pair, line *l)
{
    if (pair->may_ignore) {
        line trivial;

        line_trivial(&trivial);
        for (size_t e = 0; e < LINE_ELEMENTS; e++) {
            for (size_t i = 0; i < ELEMENT_WORDS; i += WIDTH) {
                for (size_t lane = 0; lane < WIDTH; lane++) {
                    word *w = &l->c[e].w[i + lane];

                    *w ^= (*w ^ trivial.c[e].w[i + lane]) & pair->ignored[lane];
                }
            }
        }
    }
    if (product->empty) {
        line_expand(product->f, l);
    } else {
        ext_mul_line(product->f, product->f, l);
    }
    product->empty = false;
}

static void absorb_chord(miller_product *product, miller_pair *pair, const g2_point *q)
{
    line l;

    miller_add(&l, pair->t, q, pair->at);
    absorb(product, pair, &l);
}

/* The product of the Miller functions for the number with these digits, which may be negative. */
static void miller_loop(miller_product *product, miller_pair *pairs, size_t count,
                        const int8_t *digits, size_t length)
{
    for (size_t j = 0; j < count; j++) {
        state_from_point(pairs[j].t, &pairs[j].q[digits[0] < 0]);
    }
    for (size_t i = 1; i < length; i++) {
        if (!product->empty) {
            ext_sqr(product->f, product->f);
        }
        for (size_t j = 0; j < count; j++) {
            line l;

            miller_double(&l, pairs[j].t, pairs[j].at);
            absorb(product, &pairs[j], &l);
            if (digits[i] != 0) {
                absorb_chord(product, &pairs[j], &pairs[j].q[digits[i] < 0]);
            }
        }
    }
}

/* On a BN curve two more lines follow, through p*Q and -p^2*Q. */
static void optimal_miller(ext *f, miller_pair *pairs, size_t count)
{
    miller_product product = {f, true};

    miller_loop(&product, pairs, count, OPTIMAL_DIGITS, LENGTH(OPTIMAL_DIGITS));
    for (size_t j = 0; IS_BN && j < count; j++) {
        g2_point *q = pairs[j].q;

        g2_endomorphism(&q[0], &q[0]);
        absorb_chord(&product, &pairs[j], &q[0]);
        g2_endomorphism(&q[0], &q[0]);
        g2_negate(&q[0], &q[0]);
        absorb_chord(&product, &pairs[j], &q[0]);
    }
}

#endif
