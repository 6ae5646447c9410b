// What a few encoded points tell about their layout. All of it only guides the
// choice of a layout: whether a point is valid is for the engine to say.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <functional>
#include <string>
#include <string_view>
#include "pointmill/types.hpp"

namespace pointmill::formats {

/// The records of one group in one encoding.
class PointShape {
 public:
  /// Throws a usage error if the group lacks the encoding.
  PointShape(Group group, Encoding encoding);

  [[nodiscard]] Group group() const { return group_; }
  [[nodiscard]] PointFormat format(Form form) const;
  [[nodiscard]] std::size_t size(Form form) const {
    return form == Form::compressed ? compressed_size_ : uncompressed_size_;
  }
  [[nodiscard]] bool has_two_forms() const { return compressed_size_ != uncompressed_size_; }

  /// The form that a record with this first byte claims. Needs an encoding whose flags say so.
  [[nodiscard]] Form flagged_form(std::uint8_t first_byte) const {
    return (first_byte & compression_bits_) != 0 ? Form::compressed : Form::uncompressed;
  }

  /// The form in which more records at the start of `bytes` have legal flags, so that one corrupt
  /// record does not decide. Where there are no such flags, the records are uncompressed if one of
  /// the first is on the curve when read so, which chance does not bring about. `uncompressed` is
  /// the user's word, which stands unless the flags clearly say otherwise. `length` is that of the
  /// whole list, where known.
  [[nodiscard]] Form likely_form(ByteView bytes, bool uncompressed,
                                 std::optional<std::uint64_t> length = {}) const;

  /// How many records support reading the start of `bytes` in this form: none unless nearly all of
  /// those that are not zero have legal flags and coordinates that start no higher than the prime.
  [[nodiscard]] std::size_t support(ByteView bytes, Form form) const;

  /// The same, in whichever form has more.
  [[nodiscard]] std::size_t support(ByteView bytes) const;

  /// Whether a record has legal flags, and coordinates that start no higher than the prime.
  [[nodiscard]] bool is_well_formed(ByteView record, Form form) const;

 private:
  /// Of the records that are not zero.
  struct Tally {
    std::size_t seen = 0;
    std::size_t well_formed = 0;
  };

  [[nodiscard]] Tally tally(ByteView bytes, Form form) const;
  [[nodiscard]] Form form_by_prefixes(ByteView bytes, Form stated,
                                      std::optional<std::uint64_t> length) const;

  Group group_;
  Encoding encoding_;
  std::size_t element_size_;
  std::size_t compressed_size_;
  std::size_t uncompressed_size_;
  std::uint8_t prime_top_;
  /// Of a record's first byte; 0 where its flags are elsewhere, or it has none.
  std::uint8_t flag_bits_ = 0;
  std::uint8_t compression_bits_ = 0;
};

bool has_encoding(const GroupInfo& group, Encoding encoding);

/// Whether a record of the resolved `format` is a finite point of the group. False if it is short,
/// or if the group is not built.
bool is_in_group(Group group, const PointFormat& format, ByteView record);
/// The same, inside the subgroup or not.
bool is_on_curve(Group group, const PointFormat& format, ByteView record);

/// "; LEAD --group A or --group B", for each group that `fits` in some encoding; or nothing.
std::string suggest_groups(std::string_view lead,
                           const std::function<bool(const PointShape&)>& fits);

}  // namespace pointmill::formats
