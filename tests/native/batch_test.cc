// Batches, products and checks of many pairings.
#include "fixtures.h"

namespace {

struct Pair {
    Value p, q, e;
};
using Pairs = std::vector<Pair>;

constexpr size_t LONGEST = 17;
constexpr size_t COUNTS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, LONGEST};

Pairs make_pool()
{
    const Automatic automatic;
    Pairs pool;
    Value p = sample("g1", 0);
    Value q = sample("g2", 1);
    while (pool.size() < LONGEST) {
        pool.push_back({p, q, pairing(p, q)});
        p = compose(p, constant("g1", "generator"));
        q = compose(q, q);
    }
    return pool;
}

// n different pairs. Their start depends on n, so that no lane sees the same pair each time.
Pairs distinct_pairs(size_t n)
{
    static const Pairs pool = make_pool();
    Pairs pairs;
    for (size_t i = 0; i < n; i++) {
        pairs.push_back(pool[(n + i) % LONGEST]);
    }
    return pairs;
}

// Puts infinity in P, in Q or in both, as `which` is 0, 1 or 2 mod 3.
void make_infinite(Pair &pair, size_t which)
{
    if (which % 3 != 1) {
        pair.p = constant("g1", "identity");
    }
    if (which % 3 != 0) {
        pair.q = constant("g2", "identity");
    }
    pair.e = constant("gt", "identity");
}

Value column(const Pairs &pairs, const std::string &type, Value Pair::*member)
{
    std::vector<Value> elements;
    for (const Pair &pair : pairs) {
        elements.push_back(pair.*member);
    }
    return {type, elements};
}

void expect_batch_and_product(const Pairs &pairs)
{
    const size_t n = pairs.size();
    const Value p = column(pairs, "g1", &Pair::p);
    const Value q = column(pairs, "g2", &Pair::q);
    Value batch("gt", n + 1);
    Value product("gt");
    call("pairing_batch", n == 0 ? nullptr : batch.data(), p.data(), q.data(), n);
    call("pairing_product", product.data(), p.data(), q.data(), n);

    Value expected = constant("gt", "identity");
    for (size_t i = 0; i < n; i++) {
        EXPECT_TRUE(same(batch[i], pairs[i].e)) << "pair " << i << " of " << n;
        expected = compose(expected, pairs[i].e);
    }
    EXPECT_EQ(batch[n].words, Value("gt").words) << "wrote past " << n;
    EXPECT_TRUE(same(product, expected)) << "product of " << n;
}

bool check(const Pairs &pairs)
{
    return call<bool>("pairing_check", column(pairs, "g1", &Pair::p).data(),
                      column(pairs, "g2", &Pair::q).data(), pairs.size());
}

// Trying each position of each count takes thousands of pairings, so only toy fields do.
bool exhaustive()
{
    return byte_length("fe") <= sizeof(uint64_t);
}

} // namespace

TEST_P(Curve, BatchAndProductAgreeWithSinglePairings)
{
    for (const size_t n : COUNTS) {
        expect_batch_and_product(distinct_pairs(n));
    }
}

TEST_P(Curve, InfinityInAnyPositionAffectsOnlyItsOwnPair)
{
    for (const size_t parity : {0, 1}) {
        Pairs pairs = distinct_pairs(5);
        for (size_t i = parity; i < pairs.size(); i += 2) {
            make_infinite(pairs[i], i);
        }
        expect_batch_and_product(pairs);
    }
    for (const size_t n : COUNTS) {
        for (size_t i = 0; exhaustive() && i < n; i++) {
            SCOPED_TRACE("infinity at " + std::to_string(i));
            Pairs pairs = distinct_pairs(n);
            make_infinite(pairs[i], n + i);
            expect_batch_and_product(pairs);
        }
    }
}

TEST_P(Curve, CheckTellsTrueFromFalse)
{
    const Value p = sample("g1", 0);
    const Value q = sample("g2", 1);
    const Value unused("gt");
    const Pairs truth = {{compose(p, p), q, unused}, {inverse(p), compose(q, q), unused}};
    const Pairs falsehood = {truth[0], {inverse(p), q, unused}};
    EXPECT_TRUE(check({}));
    EXPECT_FALSE(check({truth[0]}));
    EXPECT_TRUE(check(truth));
    EXPECT_FALSE(check(falsehood));

    for (std::ptrdiff_t at = exhaustive() ? 0 : 2; at <= 2; at++) {
        Pair infinite = truth[0];
        make_infinite(infinite, at);
        for (const bool expected : {true, false}) {
            Pairs pairs = expected ? truth : falsehood;
            pairs.insert(pairs.begin() + at, infinite);
            EXPECT_EQ(check(pairs), expected) << "infinity at " << at;
        }
    }
}
