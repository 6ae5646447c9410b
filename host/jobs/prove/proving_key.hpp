// A Groth16 proving key: kept on the devices that prove with it, or left in its file.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "host/formats/containers/snarkjs/groth16_key.hpp"
#include "host/formats/point_file.hpp"
#include "host/jobs/msm/resident_msm.hpp"
#include "host/jobs/prove/matrices.hpp"
#include "pointmill/proofs.hpp"

namespace pointmill::detail {

/// Any thread may use it.
class ProvingKey {
 public:
  /// The sections whose points are summed with the wires, or with the quotient. G2's is the
  /// longest sum, so it comes first.
  enum Query : std::uint8_t { b2, a, b1, c, h };
  static constexpr std::array queries{b2, a, b1, c, h};

  ProvingKey(jobs::Context& context, const std::string& path, Checks checks);

  [[nodiscard]] const formats::CircuitSizes& sizes() const { return sizes_; }
  [[nodiscard]] const std::string& name() const { return file_->stream().name(); }
  [[nodiscard]] const VerifyingKey& verifying_key() const { return verifying_key_; }
  /// alpha, beta and delta in G1, in `proof_format`.
  [[nodiscard]] const Bytes& header_g1() const { return header_g1_; }
  [[nodiscard]] const scheduler::Devices& devices() const { return devices_; }
  [[nodiscard]] formats::Slice slice(Query query) const;

  /// What the steps of one proof could use, beside the key.
  [[nodiscard]] std::uint64_t scratch_bytes() const { return scratch_bytes_; }
  [[nodiscard]] bool is_resident() const { return !bases_.empty(); }

  void for_each_block(scheduler::ResidentJob& job,
                      const std::function<void(const jobs::ResidentBlock&)>& use) const;
  /// The query's sum, for `msms`. With any scalars it needs `is_resident`.
  [[nodiscard]] jobs::ResidentSum sum(scheduler::ResidentJob& job, Query query,
                                      const kernels::Scalars& scalars) const;
  /// The same from the file, validated as it streams past, as a record in `proof_format`. The
  /// scalars are little-endian, and there is at least one.
  [[nodiscard]] Bytes streamed_sum(jobs::Context& context, Query query, ByteView scalars) const;

 private:
  [[nodiscard]] Bytes read_small_section(jobs::Context& context, const formats::Slice& part) const;
  /// Decides whether the key fits the memory limit.
  bool plan_memory(const jobs::Context& context);
  void load(jobs::Context& context);
  void load_queries(jobs::Context& context);

  std::shared_ptr<scheduler::Scheduler> scheduler_;  ///< Owns the devices.
  std::unique_ptr<formats::OpenedFile> file_;
  formats::CircuitSizes sizes_;
  Checks checks_;
  VerifyingKey verifying_key_;
  Bytes header_g1_;
  scheduler::Devices devices_;
  std::uint64_t scratch_bytes_ = 0;
  std::size_t block_entries_ = 0;

  std::vector<jobs::ResidentBases> bases_;  ///< For each query.
  std::vector<jobs::MatrixBlock> blocks_;   ///< Kept only where several devices may need them.
  scheduler::PerDevice<std::vector<jobs::ResidentBlock>> resident_blocks_;
};

}  // namespace pointmill::detail
