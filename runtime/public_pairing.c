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

#if PAIRING_KINDS > 2
void PUBLIC(pairing_ate)(gt *r, const g1 *p, const g2 *q)
{
    pair(UPPER(CALL_PAIRING), 2, r, p, q, 1);
}

void PUBLIC(pairing_r_ate)(gt *r, const g1 *p, const g2 *q)
{
    pair(UPPER(CALL_PAIRING), 3, r, p, q, 1);
}
#endif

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

static void miller(PUBLIC(call) call, gt *f, const g1 *p, const g2 *q, size_t n)
{
    const scope s = enter(call);

    s.variant->miller_product(f->private_, (const word *)p, (const word *)q, n);
    leave(s);
}

static void miller_product(gt *f, const g1 *p, const g2 *q, size_t n)
{
    const size_t share = batch_share(n);
    gt tail;

    if (n == 0) {
        words_copy(f->private_, GT_ONE, GT_WORDS);
        return;
    }
    miller(share > 0 ? UPPER(CALL_BATCH) : UPPER(CALL_PAIRING), f, p, q, share > 0 ? share : n);
    if (share > 0 && share < n) {
        miller(UPPER(CALL_PAIRING), &tail, p + share, q + share, n - share);
        PUBLIC(gt_mul)(f, f, &tail);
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
