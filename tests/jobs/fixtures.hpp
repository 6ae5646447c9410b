// Lists of points to test with, plain arithmetic on them, and sources over them.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "host/jobs/keys.hpp"
#include "kernels/api/worker.hpp"
#include "pointmill/pointmill.hpp"
#include "tests/scheduler/failure.hpp"
#include "tests/support/support.hpp"

namespace pointmill {
std::ostream& operator<<(std::ostream& out, const InvalidPoint& point);
}

namespace pointmill::test {

inline constexpr Group g1 = Group::bls12_381_g1;
inline constexpr Group g2 = Group::bls12_381_g2;
inline constexpr PointFormat uncompressed{.form = Form::uncompressed};

/// `on_host` where steps run at full speed, and `simulated` in a process that tests CUDA.
inline std::size_t sized(std::size_t on_host, std::size_t simulated) {
  return on_cuda() ? simulated : on_host;
}

/// Calls `check` with an engine of two threads for each back end under test and each built group.
void on_each_group(const std::function<void(Engine&, Group)>& check);
/// The same for the groups that have MSMs and batch tests, which are all that `Plain` can add in.
void on_each_msm_group(const std::function<void(Engine&, Group)>& check);
/// The same for one group; skips the case if that is not built.
void on_each_backend(Group group, const std::function<void(Engine&)>& check);

/// The target behind a back end that is named.
kernels::TargetId target_of(Backend backend);

/// Keys that follow from the test run's seed.
jobs::KeySource seeded_keys();

Bytes joined(std::initializer_list<ByteView> parts);
Bytes repeated(ByteView record, std::size_t count);
ByteView records_at(ByteView records, std::size_t size, std::size_t first, std::size_t count = 1);
/// `value` as a 32-byte big-endian integer.
Bytes scalar_of(std::uint64_t value);
/// r + `offset`, for an offset that leaves all but the last byte of r as they are.
Bytes order_plus(Group group, int offset);

/// Arithmetic on `uncompressed` records on the host, by steps that no MSM or bucket test uses.
class Plain {
 public:
  explicit Plain(Group group);

  [[nodiscard]] std::size_t size() const { return format_.stride; }
  [[nodiscard]] kernels::SubgroupFacts facts() const { return steps_.facts(); }

  [[nodiscard]] Bytes good(std::size_t count, std::uint64_t seed = 1) const;
  [[nodiscard]] Bytes infinity() const;
  /// A point other than infinity whose order divides the cofactor, which must not be 1.
  [[nodiscard]] Bytes torsion() const;
  /// Points of order 2 or 3 on a BLS12 curve: (-1, 0) and (0, sqrt b). Empty if there is none.
  [[nodiscard]] Bytes of_order(unsigned order) const;

  [[nodiscard]] Bytes negated(ByteView points) const;
  [[nodiscard]] Bytes total(ByteView points) const;
  [[nodiscard]] Bytes msm(ByteView points, ByteView scalars) const;
  [[nodiscard]] Bytes written(ByteView points, const PointFormat& format) const;

  void set(Bytes& points, std::size_t index, ByteView point) const;
  void add(Bytes& points, std::size_t index, ByteView point) const;

 private:
  [[nodiscard]] kernels::Points read(ByteView points) const;

  Group group_;
  PointFormat format_;
  std::unique_ptr<kernels::Worker> worker_;
  kernels::PointSteps& steps_;
};

struct List {
  Section section;
  Bytes points;  ///< `uncompressed` records.
  std::uint64_t first_index = 0;
};

/// Lists as a file would give them: in blocks that own their bytes, with a line for each point.
class ListSource final : public PointSource {
 public:
  explicit ListSource(std::vector<List> lists, std::optional<std::uint64_t> hint = std::nullopt)
      : lists_(std::move(lists)), hint_(hint) {}

  std::optional<PointBlock> next(std::size_t max_count) override;
  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override { return hint_; }
  [[nodiscard]] std::string name() const override { return "lists"; }

 private:
  std::vector<List> lists_;
  std::optional<std::uint64_t> hint_;
  std::size_t list_ = 0;
  std::size_t given_ = 0;
  std::uint64_t line_ = 0;
};

/// One plain list, with no hint of its size.
inline ListSource source_of(Group group, Bytes points, std::uint64_t first_index = 0) {
  return ListSource({{{"", group}, std::move(points), first_index}});
}

/// Records on every other line.
struct Lines final : RecordSource {
  Lines(ByteView all, std::size_t record_size) : left(all), size(record_size) {}

  std::optional<Records> next(std::size_t max_count) override;
  [[nodiscard]] std::string name() const override { return "lines"; }

  ByteView left;
  std::size_t size;
  std::uint64_t line = 0;
};

std::multiset<Bytes> split(ByteView records, std::size_t size);
/// How many different records there are.
std::size_t distinct(ByteView records, std::size_t size);

Sink append_to(Bytes& bytes);

std::vector<std::uint64_t> indices_of(const Report& report);

/// The report of the `InvalidPoints` that `call` must throw.
Report refusal_of(const std::function<void()>& call);

}  // namespace pointmill::test
