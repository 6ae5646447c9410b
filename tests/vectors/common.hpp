// What the tests against outside vectors share.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "pointmill/pointmill.hpp"
#include "tests/support/support.hpp"

namespace pointmill::test {

using Json = nlohmann::json;

inline const std::vector bls12_381_groups{Group::bls12_381_g1, Group::bls12_381_g2};
/// The groups that other libraries have.
inline const std::vector pairing_groups{Group::bls12_381_g1, Group::bls12_381_g2,
                                        Group::bls12_377_g1, Group::bls12_377_g2,
                                        Group::bn254_g1,     Group::bn254_g2};

inline constexpr PointFormat uncompressed{.form = Form::uncompressed};

/// How much of a large vector set a case takes.
enum class Extent : std::uint8_t { sample, everything };

/// For cases that are not tagged [full]: only CUDA, which may be simulated, takes a sample.
Extent quick_extent();

/// Runs `check` for each of these groups on each back end. Call it once in a test case.
void on_each_backend(const std::vector<Group>& groups,
                     const std::function<void(Engine&, Group)>& check);

/// The subgroup tests that the group has, and `automatic`.
std::vector<Method> methods(Group group);

Json read_json(std::string_view name);
/// Each JSON file in a folder of vectors, in the order of their names.
std::vector<Json> read_json_folder(std::string_view name);

/// As the vectors' paths and keys spell them: "bls12_381", and "g1" or "g2".
std::string curve_key(Group group);
std::string group_key(Group group);

Bytes hex_member(const Json& object, const char* key);
/// That member of each object, back to back.
Bytes column(const Json& objects, const char* key);
void append(Bytes& bytes, ByteView more);

/// The numbers in "0xc0,0xc1" or "0xc0", each as `size` big-endian bytes.
std::vector<Bytes> numbers(std::string_view text, std::size_t size);

/// A finite point {"x": ..., "y": ...} in the group's default encoding, uncompressed.
Bytes affine_point(Group group, const Json& point);

/// Compares record by record, so that a failure names the one that differs.
void check_records(ByteView actual, ByteView expected, std::size_t record_size);

}  // namespace pointmill::test
