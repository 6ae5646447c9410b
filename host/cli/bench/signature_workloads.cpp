#include "host/cli/bench/signature_workloads.hpp"

#include "host/cli/bench/result_checks.hpp"
#include "pointmill/ternary.hpp"

namespace pointmill::cli {
namespace {

class Signing : public Workload {
 public:
  explicit Signing(const WorkloadSetting& setting)
      : group_(setting.options.group), count_(setting.count) {}

  void run() override { sign_all(); }
  [[nodiscard]] ByteView outcome() const override { return signatures_; }
  void check() override {
    verify_all();
    messages_.front() ^= 1;
    require_result(verdict(0) == ternary::Verdict::mismatch, "verify",
                   "a signature passes for another message");
  }

 protected:
  void sign_all() {
    signatures_.clear();
    for (std::size_t i = 0; i < count_; ++i) {
      const Bytes signature = ternary::sign(group_, keys_.secret_key, message(i));
      signatures_.insert(signatures_.end(), signature.begin(), signature.end());
    }
  }

  void verify_all() const {
    for (std::size_t i = 0; i < count_; ++i) {
      require_result(verdict(i) == ternary::Verdict::valid, "sign or verify",
                     "a signature is refused");
    }
  }

 private:
  [[nodiscard]] ByteView message(std::size_t index) const {
    return record(messages_, scalar_size, index);
  }

  [[nodiscard]] ternary::Verdict verdict(std::size_t index) const {
    return ternary::verify(group_, keys_.public_key, message(index),
                           record(signatures_, ternary::sizes(group_).signature, index));
  }

  Group group_;
  std::size_t count_;
  ternary::KeyPair keys_ = ternary::keygen(group_);
  Bytes messages_ = generate_scalars(Group::bls12_381_g1, count_);
  Bytes signatures_;
};

class Verifying : public Signing {
 public:
  explicit Verifying(const WorkloadSetting& setting) : Signing(setting) { sign_all(); }
  void run() override { verify_all(); }
};

}  // namespace

std::unique_ptr<Workload> prepare_signing(const WorkloadSetting& setting) {
  return std::make_unique<Signing>(setting);
}

std::unique_ptr<Workload> prepare_verifying(const WorkloadSetting& setting) {
  return std::make_unique<Verifying>(setting);
}

}  // namespace pointmill::cli
