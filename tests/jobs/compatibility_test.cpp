// Calls that compiled against release 0.1.0, and that a new overload could make ambiguous.
#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

TEST_CASE("an engine's options may be given in bare braces") {
  CHECK(Engine({}).threads() == Engine().threads());
  CHECK(Engine({{}, {}}).threads() == Engine().threads());
  CHECK(Engine({{}, 3}).threads() == 3);
}

TEST_CASE("bare braces are an empty buffer of scalars") {
  require_group(g1);
  Engine engine({.backend = Backend::cpu});
  ListSource source = source_of(g1, {});
  CHECK(engine.msm(source, {}, {.sums = {.output = uncompressed}}) == Plain(g1).infinity());
}

}  // namespace
}  // namespace pointmill::test
