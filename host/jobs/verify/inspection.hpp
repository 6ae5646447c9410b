// What the structure checks of one file share.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "host/jobs/verify/weighted_sums.hpp"

namespace pointmill::jobs {

/// The part of a check that must wait for its sums.
using Conclusion = std::function<void()>;

class Inspection {
 public:
  /// `claims` are the file's, or some of them.
  Inspection(Context& job_context, const formats::StructuredFile& source,
             const formats::Structure& claims, const ValidateOptions& asked)
      : context(job_context),
        calculator(job_context),
        file(source),
        structure(claims),
        options(asked) {}

  /// Point `offset` of a slice. Nothing if it is invalid, which the pass will report.
  [[nodiscard]] std::optional<Point> point(formats::Slice slice, std::uint64_t offset = 0) const;
  /// The same after a pass that found no bad point.
  [[nodiscard]] Point valid_point(const formats::Slice& slice, std::uint64_t offset = 0) const;

  /// The check that the generators and the twins belong to.
  [[nodiscard]] Check agreement() const;

  /// A check draws its secrets afresh in each round. A round errs with probability at most
  /// 2^-`bits_of_round`: m / 2^248 for a polynomial of degree m < 2^48, or that of `random_vector`.
  [[nodiscard]] unsigned rounds() const;
  [[nodiscard]] unsigned bits_of_round() const;
  [[nodiscard]] kernels::Fr random_scalar(Group group) const;
  [[nodiscard]] RandomVector random_vector() const;

  void fail(Check check, std::string message);
  void fail(Check check, const formats::Slice& slice, std::uint64_t offset, std::string message);
  /// Some of the check could not run.
  void skip(Check check) { skipped.insert(check); }
  void note(const std::string& sentence);

  Context& context;
  Calculator calculator;
  const formats::StructuredFile& file;
  const formats::Structure& structure;
  const ValidateOptions& options;

  Report findings;  ///< Its problems, notes and contributions.
  std::set<Check> skipped;
  /// Those that an invalid point cuts short.
  std::set<Check> need_all_points{Check::consistency, Check::powers, Check::lagrange,
                                  Check::circuit};
};

}  // namespace pointmill::jobs
