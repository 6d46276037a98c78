/* The public pairing calls. Full groups of lanes go to the batch variant, the rest singly. */
#include "runtime/dispatch.h"

typedef PUBLIC(g1) g1;
typedef PUBLIC(g2) g2;
typedef PUBLIC(gt) gt;

static void pair(PUBLIC(call) call, size_t kind, gt *r, const g1 *p, const g2 *q, size_t n)
{
    const scope s = enter(call);

    s.variant->pairings[kind]((word *)r, (const word *)p, (const word *)q, n);
    leave(s);
}

void PUBLIC(pairing)(gt *r, const g1 *p, const g2 *q)
{
    pair(UPPER(CALL_PAIRING), 0, r, p, q, 1);
}

void PUBLIC(pairing_tate)(gt *r, const g1 *p, const g2 *q)
{
    pair(UPPER(CALL_PAIRING), 1, r, p, q, 1);
}

void PUBLIC(pairing_batch)(gt *r, const g1 *p, const g2 *q, size_t n)
{
    const size_t share = batch_share(n);

    if (share > 0) {
        pair(UPPER(CALL_BATCH), 0, r, p, q, share);
    }
    if (share < n) {
        pair(UPPER(CALL_PAIRING), 0, r + share, p + share, q + share, n - share);
    }
}

static void accumulate(PUBLIC(call) call, gt *f, const g1 *p, const g2 *q, size_t n)
{
    const scope s = enter(call);

    s.variant->miller_product(f->private_, (const word *)p, (const word *)q, n);
    leave(s);
}

static void miller_product(gt *f, const g1 *p, const g2 *q, size_t n)
{
    const size_t share = batch_share(n);

    words_copy(f->private_, GT_ONE, GT_WORDS);
    if (share > 0) {
        accumulate(UPPER(CALL_BATCH), f, p, q, share);
    }
    if (share < n) {
        accumulate(UPPER(CALL_PAIRING), f, p + share, q + share, n - share);
    }
}

void PUBLIC(pairing_product)(gt *r, const g1 *p, const g2 *q, size_t n)
{
    gt f;

    miller_product(&f, p, q, n);
    const scope s = enter(UPPER(CALL_PAIRING));
    s.variant->final_power(r->private_, f.private_);
    leave(s);
}

bool PUBLIC(pairing_check)(const g1 *p, const g2 *q, size_t n)
{
    gt f;

    miller_product(&f, p, q, n);
    const scope s = enter(UPPER(CALL_PAIRING));
    const bool is_one = s.variant->final_power_is_one(f.private_);
    leave(s);
    return is_one;
}
