// Single pairings.
#include "fixtures.h"

TEST_P(Curve, PairingsGiveTheKnownAnswers)
{
    for (const std::string &kind : pairing_kinds()) {
        ASSERT_FALSE(records("pairing" + kind).empty());
        for (const Record &known : records("pairing" + kind)) {
            const Value e = pairing(decode("g1", known[0]), decode("g2", known[1]), kind);
            EXPECT_TRUE(same(e, known[2])) << "pairing" << kind;
        }
    }
}

TEST_P(Curve, PairingsAreBilinearAndNotDegenerate)
{
    const Value p = constant("g1", "generator");
    const Value q = constant("g2", "generator");
    for (const std::string &kind : pairing_kinds()) {
        SCOPED_TRACE("pairing" + kind);
        const Value e = pairing(p, q, kind);
        EXPECT_FALSE(holds("is_identity", e));
        EXPECT_TRUE(same(pairing(scale(p, {11}), scale(q, {23}), kind), scale(e, {11 * 23})));
    }
}

TEST_P(Curve, InfinityPairsToOne)
{
    const Value p = sample("g1", 0);
    const Value q = sample("g2", 0);
    const Value one = constant("gt", "identity");
    for (const std::string &kind : pairing_kinds()) {
        SCOPED_TRACE("pairing" + kind);
        EXPECT_TRUE(same(pairing(constant("g1", "identity"), q, kind), one));
        EXPECT_TRUE(same(pairing(p, compose(q, inverse(q)), kind), one));
    }
    EXPECT_TRUE(same(pairing(compose(p, inverse(p)), constant("g2", "identity")), one));
}
