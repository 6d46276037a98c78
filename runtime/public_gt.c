/* The public calls on G_T. */
#include "runtime/encoding.h"

typedef PUBLIC(gt) gt;

void PUBLIC(order)(uint8_t *out)
{
    memcpy(out, ORDER, sizeof ORDER);
}

PUBLIC(status) PUBLIC(gt_from_bytes_unchecked)(gt *r, const uint8_t *in, size_t len)
{
    gt value;
    const PUBLIC(status) status = decode(value.private_, GT_DEGREE, in, len);

    if (status == UPPER(OK)) {
        *r = value;
    }
    return status;
}

PUBLIC(status) PUBLIC(gt_from_bytes)(gt *r, const uint8_t *in, size_t len)
{
    gt value;
    const PUBLIC(status) status = PUBLIC(gt_from_bytes_unchecked)(&value, in, len);

    if (status != UPPER(OK)) {
        return status;
    }
    const scope s = enter(UPPER(CALL_PAIRING));
    const bool in_subgroup = s.variant->gt_in_subgroup(value.private_);
    leave(s);
    if (!in_subgroup) {
        return UPPER(NOT_IN_SUBGROUP);
    }
    *r = value;
    return UPPER(OK);
}

void PUBLIC(gt_to_bytes)(uint8_t *out, const gt *a)
{
    encode(out, a->private_, GT_DEGREE);
}

bool PUBLIC(gt_equal)(const gt *a, const gt *b)
{
    return words_equal(a->private_, b->private_, GT_WORDS);
}

void PUBLIC(gt_identity)(gt *r)
{
    words_copy(r->private_, GT_ONE, GT_WORDS);
}

bool PUBLIC(gt_is_identity)(const gt *a)
{
    return words_equal(a->private_, GT_ONE, GT_WORDS);
}

void PUBLIC(gt_mul)(gt *r, const gt *a, const gt *b)
{
    const scope s = enter(UPPER(CALL_PAIRING));

    s.variant->gt_mul(r->private_, a->private_, b->private_);
    leave(s);
}

void PUBLIC(gt_inv)(gt *r, const gt *a)
{
    const scope s = enter(UPPER(CALL_PAIRING));

    s.variant->gt_inv(r->private_, a->private_);
    leave(s);
}

void PUBLIC(gt_pow)(gt *r, const gt *a, const uint8_t *k, size_t len)
{
    const scope s = enter(UPPER(CALL_PAIRING));

    s.variant->gt_pow(r->private_, a->private_, k, len);
    leave(s);
}
