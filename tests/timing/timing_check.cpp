// Runs the constant-time steps with their secrets marked as undefined, so that a memory checker
// reports any branch or address that depends on one: valgrind for scalar and avx2, and
// MemorySanitizer for AVX-512, which valgrind cannot run.
//
// usage: timing_check scalar|avx2|ifma safe|leaky
// `leaky` runs hash-and-check, which must be caught.
#include <cstdio>
#include <string_view>

#include "kernels/api/worker.hpp"
#include "kernels/common/secrets.hpp"

#ifdef PM_NO_ASSEMBLY
#include <sanitizer/msan_interface.h>
#else
#include <valgrind/memcheck.h>
#endif

namespace pointmill::kernels {

void declassify(void* memory, size_t bytes) {
#ifdef PM_NO_ASSEMBLY
  __msan_unpoison(memory, bytes);
#else
  VALGRIND_MAKE_MEM_DEFINED(memory, bytes);
#endif
}

namespace {

constexpr size_t items = 3;
constexpr std::string_view tag = "tag";

void classify(void* memory, size_t bytes) {
#ifdef PM_NO_ASSEMBLY
  __msan_poison(memory, bytes);
#else
  VALGRIND_MAKE_MEM_UNDEFINED(memory, bytes);
#endif
}

/// Whether the checker followed the secrets all the way into these bytes. If not, it saw nothing.
bool is_classified(const Bytes& bytes) {
#ifdef PM_NO_ASSEMBLY
  return __msan_test_shadow(bytes.data(), bytes.size()) >= 0;
#else
  Bytes undefined(bytes.size());
  return VALGRIND_GET_VBITS(bytes.data(), undefined.data(), bytes.size()) == 1 &&
         undefined != Bytes(bytes.size());
#endif
}

bool hash_secrets(Worker& worker, Group group, Map map, Construction construction) {
  MessageBlock messages{Bytes(40 * items, 7), {0, 41, 40 * items}};
  classify(messages.bytes.data(), messages.bytes.size());
  const Points points = worker.hash_steps(group).hash(messages, tag, map, construction);
  return is_classified(worker.point_steps(group).write(points, resolve(group, {})));
}

bool make_keys(Worker& worker, Group group, Scheme scheme) {
  EncodeRequest request{.key = {1, 2, 3}, .scheme = scheme};
  classify(&request.key, sizeof request.key);
  Bytes secrets(items * secret_key_size);
  const KeyPairs pairs = worker.hash_steps(group).keygen(secrets, request);
  return is_classified(secrets) && is_classified(pairs.strings) &&
         is_classified(worker.point_steps(group).write(pairs.public_keys, resolve(group, {})));
}

bool run_promised(Worker& worker, const GroupInfo& group) {
  bool followed = true;
  for (const Map map : group.maps) {
    if (map == Map::check || group.is_broken) continue;
    followed &= hash_secrets(worker, group.group, map, Construction::random_oracle);
    if (group.has_msm) followed &= hash_secrets(worker, group.group, map, Construction::nonuniform);
  }
  if (group.curve == "bls12-381")
    followed &= hash_secrets(worker, group.group, Map::sswu, Construction::one_time_pad);
  for (const Scheme scheme : group.key_schemes) {
    const bool uses_tables = group.group == Group::gls254 && scheme == Scheme::squared;
    if (!uses_tables) followed &= make_keys(worker, group.group, scheme);
  }
  return followed;
}

int run(std::string_view target, std::string_view what) {
  constexpr int skipped = 77;
  TargetId id = TargetId::scalar;
  if (target == "avx2") id = TargetId::avx2;
  if (target == "ifma") id = TargetId::ifma;
  if (!info(id).available()) {
    std::puts("skipped: this processor lacks the target");
    return skipped;
  }
  const auto worker = make_worker(id);
  if (what == "leaky") {
    hash_secrets(*worker, Group::bls12_381_g1, Map::check, Construction::random_oracle);
    return 0;
  }
  for (const GroupInfo& group : groups()) {
    // On the other curves, avx2 runs the steps of scalar.
    if (id == TargetId::avx2 && !group.has_pairing) continue;
    if (!group.built || run_promised(*worker, group)) continue;
    std::printf("the checker lost sight of the secrets on %.*s\n",
                static_cast<int>(group.name.size()), group.name.data());
    return 1;
  }
  return 0;
}

}  // namespace
}  // namespace pointmill::kernels

// NOLINTNEXTLINE(bugprone-exception-escape): that fails the test, as it should
int main(int argc, char** argv) {
  return argc == 3 ? pointmill::kernels::run(argv[1], argv[2]) : 2;
}
