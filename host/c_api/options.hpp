// The C API's options as those of the C++ API. What is returned keeps no pointer into the caller's
// structs.
#pragma once

#include <string_view>

#include "pointmill/engine.hpp"
#include "pointmill/files.hpp"
#include "pointmill/job_queue.hpp"
#include "pointmill/pointmill.h"

namespace pointmill::c_api {

EngineOptions engine_options(const pointmill_engine_options* options);
QueueOptions queue_options(const pointmill_queue_options* options);
PointFileOptions point_file_options(const pointmill_file_options* options);

struct HashCall {
  Group group;
  HashOptions options;
};

/// A caller's `pointmill_options`, as each operation takes them.
class CallOptions {
 public:
  explicit CallOptions(const pointmill_options* options);

  [[nodiscard]] ValidateOptions validate(const pointmill_file_options* file = nullptr) const;
  [[nodiscard]] ConvertOptions convert() const;
  /// `group` may be null.
  [[nodiscard]] HashCall hash(const char* group, std::string_view dst) const;
  [[nodiscard]] MapOptions map() const;
  [[nodiscard]] EncodeOptions encode() const;
  [[nodiscard]] DecodeOptions decode(Group group, std::size_t strings_size) const;
  [[nodiscard]] KeygenOptions keygen() const;
  [[nodiscard]] SumOptions sums() const;
  [[nodiscard]] MsmOptions msm() const;
  [[nodiscard]] PrepareOptions prepare() const;
  [[nodiscard]] PairingOptions pairing() const;
  [[nodiscard]] SignatureOptions signatures(const void* dst, std::size_t dst_size) const;
  [[nodiscard]] NttOptions ntt(const pointmill_ntt_options* options) const;
  [[nodiscard]] ProofOptions proofs(const pointmill_proof_options* options) const;

  [[nodiscard]] Checks checks() const;
  [[nodiscard]] PointFormat output() const;
  /// For an operation that takes them back to back only.
  [[nodiscard]] ScalarEncoding packed_scalars() const;

  [[nodiscard]] Watch watch() const;
  [[nodiscard]] bool borrows_input() const { return given_.borrow_input != 0; }

 private:
  [[nodiscard]] ScalarOptions scalars() const;
  [[nodiscard]] Membership membership() const;

  pointmill_options given_;
};

}  // namespace pointmill::c_api
