#include "host/jobs/keys.hpp"

#include "host/os/random.hpp"

namespace pointmill::jobs {

kernels::Key fresh_key() { return os::random_value<kernels::Key>(); }

kernels::Key seeded_key(std::uint64_t seed, SeedUse use, std::uint32_t round) {
  return {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32),
          static_cast<std::uint32_t>(use), round};
}

}  // namespace pointmill::jobs
