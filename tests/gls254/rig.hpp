// The steps of GLS254 on one worker, with bytes going in and out.
#pragma once

#include <memory>
#include <vector>

#include "kernels/api/worker.hpp"
#include "tests/support/support.hpp"

namespace pointmill::test {

inline constexpr PointFormat compressed{Encoding::native, Form::compressed, 32};
inline constexpr PointFormat uncompressed{Encoding::native, Form::uncompressed, 64};

class Rig {
 public:
  explicit Rig(kernels::TargetId which) : target(which), worker_(kernels::make_worker(which)) {}

  /// One for each target that this process tests.
  static std::vector<Rig> all() {
    std::vector<Rig> rigs;
    rigs.emplace_back(on_cuda() ? kernels::TargetId::cuda : kernels::TargetId::scalar);
    if (!on_cuda() && info(kernels::TargetId::ifma).available())
      rigs.emplace_back(kernels::TargetId::ifma);
    return rigs;
  }

  [[nodiscard]] kernels::PointSteps& points() const { return worker_->point_steps(Group::gls254); }
  [[nodiscard]] kernels::HashSteps& maps() const { return worker_->hash_steps(Group::gls254); }

  [[nodiscard]] kernels::Points read(ByteView records,
                                     const PointFormat& format = uncompressed) const {
    kernels::Points out = points().allocate(records.size() / format.stride);
    points().read(records, format, out);
    return out;
  }

  [[nodiscard]] std::string hex(const kernels::Points& resident,
                                const PointFormat& format = uncompressed) const {
    return to_hex(points().write(resident, format));
  }

  [[nodiscard]] kernels::Points decode(ByteView strings) const {
    return maps().decode(strings, Scheme::squared);
  }

  kernels::TargetId target;

 private:
  std::unique_ptr<kernels::Worker> worker_;
};

inline kernels::Key random_key(std::mt19937_64& random) {
  kernels::Key key;
  for (std::uint32_t& word : key) word = static_cast<std::uint32_t>(random());
  return key;
}

}  // namespace pointmill::test
