// What all tests share: back ends, outside vectors, hex and seeded randomness.
#pragma once

#include <cstdint>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "pointmill/types.hpp"

namespace pointmill::test {

/// Whether this process tests CUDA. Its cases stay at a few hundred points unless tagged [full],
/// as they usually run in a simulator.
bool on_cuda();

/// The back ends that a case tagged [backends] covers in this process: `cuda`, or `cpu` and
/// `scalar`.
std::vector<Backend> backends();
/// The same, and `avx2` where it builds the group's curve and `cpu` is another target.
std::vector<Backend> backends(Group group);

/// The groups in this build.
std::vector<Group> built_groups();

/// Skips the running case, or fails it where POINTMILL_FAIL_ON_SKIP is set.
void skip(const std::string& why);

/// Skips the running case if the group is not in this build.
void require_group(Group group);

/// A file under POINTMILL_VECTORS. Skips the running case if that is not set.
std::filesystem::path vector_path(std::string_view name);

Bytes read_file(const std::filesystem::path& path);

/// Accepts a leading 0x.
Bytes from_hex(std::string_view hex);
std::string to_hex(ByteView bytes);

/// a - b, big-endian and of equal sizes, wrapping around.
Bytes difference(const Bytes& a, const Bytes& b);

/// Seeded by Catch2, which prints the seed and takes it back through --rng-seed.
std::mt19937_64 seeded_random();
Bytes random_bytes(std::mt19937_64& random, std::size_t count);

/// A folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::string path(std::string_view name) const;
  /// These return the file's path.
  [[nodiscard]] std::string write(std::string_view name, ByteView content) const;
  [[nodiscard]] std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path root_;
};

}  // namespace pointmill::test
