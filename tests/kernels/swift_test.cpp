// ElligatorSwift against BIP 324's vectors.
#include <fstream>
#include <sstream>

#include "tests/kernels/on_scalar.hpp"

namespace pointmill::kernels {
namespace {

/// The rows after the header.
std::vector<std::vector<std::string>> bip324_rows(const std::string& name) {
  std::ifstream file(test::vector_path("bip324/" + name));
  std::vector<std::vector<std::string>> rows;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    std::istringstream cells(line);
    std::vector<std::string>& row = rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');) row.push_back(cell);
  }
  return rows;
}

Single<curves::secp256k1> swift_element(std::string_view digits) {
  return element_at<curves::secp256k1>(test::from_hex(digits).data(), {swift_element_size});
}

TEST_CASE("ElligatorSwift decodes BIP 324's strings, and y has the parity of t", "[backends]") {
  constexpr Group group = Group::secp256k1;
  test::require_group(group);
  const auto rows = bip324_rows("ellswift_decode_test_vectors.csv");
  REQUIRE(rows.size() == 76);
  std::string strings;
  std::string points;
  for (const auto& row : rows) {
    strings += row[0];
    points += (any(sgn0(swift_element(row[0].substr(64)))) ? "03" : "02") + row[1];
  }
  for (const TargetId target : targets()) {
    const auto worker = make_worker(target);
    const Bytes input = test::from_hex(strings);
    const Points decoded = worker->hash_steps(group).decode(input, Scheme::ellswift);
    PointSteps& steps = worker->point_steps(group);
    CHECK(test::to_hex(steps.write(decoded, resolve(group, {}))) == points);
    const Points read = steps.allocate(rows.size());
    steps.read(test::from_hex(points), resolve(group, {}), read);
    const PointFormat both = resolve(group, {.form = Form::uncompressed});
    CHECK(steps.write(decoded, both) == steps.write(read, both));
  }
}

TEST_CASE("all eight inverse cases of ElligatorSwift are BIP 324's") {
  const auto rows = bip324_rows("xswiftec_inv_test_vectors.csv");
  REQUIRE(rows.size() == 32);
  for (const auto& row : rows) {
    const auto u = swift_element(row[0]);
    const auto x = swift_element(row[1]);
    for (unsigned which = 0; which < 8; ++which) {
      CAPTURE(row[0], which);
      for (const auto& t : {swift_preimage<Timing::variable>(x, u, which),
                            swift_preimage<Timing::constant>(x, u, which)}) {
        Bytes bytes;
        if (t) append_element(bytes, *t, swift_element_size);
        CHECK(test::to_hex(bytes) == row[2 + which]);
      }
    }
  }
}

}  // namespace
}  // namespace pointmill::kernels
