// The file that describes the set under test. tests/native/answers.py writes it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

using Bytes = std::vector<uint8_t>;
using Record = std::vector<std::string>;

// The words after the first, for each line whose first word is `key`.
const std::vector<Record> &records(const std::string &key);
// The only line with that key.
const Record &record(const std::string &key);
bool has_feature(const std::string &name);

Bytes from_hex(const std::string &hex);
std::string to_hex(const Bytes &bytes);
