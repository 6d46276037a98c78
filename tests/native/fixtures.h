// Fixtures that repeat a test under automatic dispatch and under each variant.
#pragma once

#include "library.h"

#include <gtest/gtest.h>

// For every set.
class Field : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override;
    void TearDown() override;
};

// For the sets that have a pairing.
class Curve : public Field {};

// Lifts the forced variant while it lives. Slow variants would take long over the expected
// values that a test derives, and automatic dispatch is itself held to the known answers.
class Automatic {
public:
    Automatic();
    ~Automatic();
    Automatic(const Automatic &) = delete;
    Automatic &operator=(const Automatic &) = delete;

private:
    const char *forced;
};

Status use_variant(const char *name);

// Whether the byte forms agree and N_T_equal says so too.
testing::AssertionResult same(const Value &actual, const Value &expected);
testing::AssertionResult same(const Value &actual, const std::string &hex);
