#include "tests/support/support.hpp"

#include <catch2/catch_get_random_seed.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "host/types/hex.hpp"

namespace pointmill::test {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool on_cuda() { return environment("POINTMILL_TEST_TARGET") == "cuda"; }

std::vector<Backend> backends() {
  if (on_cuda()) return {Backend::cuda};
  return {Backend::cpu, Backend::scalar};
}

std::vector<Backend> backends([[maybe_unused]] Group group) {
  std::vector<Backend> all = backends();
#ifdef POINTMILL_BUILDS_AVX2
  if (!on_cuda() && info(group).has_pairing && __builtin_cpu_supports("avx512ifma")) {
    all.push_back(Backend::avx2);
  }
#endif
  return all;
}

std::vector<Group> built_groups() {
  std::vector<Group> built;
  for (const GroupInfo& group : groups()) {
    if (group.built) built.push_back(group.group);
  }
  return built;
}

void skip(const std::string& why) {
  if (!environment("POINTMILL_FAIL_ON_SKIP").empty()) FAIL("would be skipped: " << why);
  SKIP(why);
}

void require_group(Group group) {
  if (!info(group).built) skip(std::string(to_string(group)) + " is not in this build");
}

std::filesystem::path vector_path(std::string_view name) {
  const std::filesystem::path root = environment("POINTMILL_VECTORS");
  if (root.empty()) skip("POINTMILL_VECTORS is not set");
  return root / name;
}

Bytes read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

Bytes from_hex(std::string_view hex) {
  if (hex.starts_with("0x")) hex.remove_prefix(2);
  if (hex.size() % 2 != 0) throw std::invalid_argument("odd number of hex digits");
  Bytes bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    bytes.push_back(
        static_cast<std::uint8_t>(std::stoul(std::string(hex.substr(i, 2)), nullptr, 16)));
  }
  return bytes;
}

std::string to_hex(ByteView bytes) { return hex_of(bytes); }

Bytes difference(const Bytes& a, const Bytes& b) {
  Bytes result(a.size());
  int borrow = 0;
  for (std::size_t i = a.size(); i-- > 0;) {
    const int digit = a[i] - b[i] - borrow;
    result[i] = static_cast<std::uint8_t>(digit);
    borrow = digit < 0 ? 1 : 0;
  }
  return result;
}

std::mt19937_64 seeded_random() { return std::mt19937_64(Catch::getSeed()); }

Bytes random_bytes(std::mt19937_64& random, std::size_t count) {
  Bytes bytes(count);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "pointmill-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  root_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string ScratchFolder::path(std::string_view name) const { return root_ / name; }

std::string ScratchFolder::write(std::string_view name, ByteView content) const {
  return write(name, std::string(content.begin(), content.end()));
}

std::string ScratchFolder::write(std::string_view name, std::string_view content) const {
  std::ofstream file(path(name), std::ios::binary);
  if (!(file << content << std::flush)) throw std::runtime_error("cannot write " + path(name));
  return path(name);
}

}  // namespace pointmill::test
