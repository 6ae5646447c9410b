#include "host/formats/containers/point_shapes.hpp"

#include <algorithm>

#include "host/formats/io/byte_stream.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"
#include "host/types/hex.hpp"
#include "kernels/api/worker.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t sampled_records = 256;
constexpr std::size_t more_than_damage = 3;
constexpr std::uint8_t three_flags = 0xe0;
constexpr std::uint8_t two_flags = 0xc0;

bool nearly_all(std::size_t some, std::size_t all) { return some > 0 && some * 8 >= all * 7; }

/// No byte is above the result where the field has no prime.
std::uint8_t top_of_prime(const GroupInfo& group) {
  return group.field_prime.empty() ? 0xff : hex_constant(group.field_prime.substr(0, 2))[0];
}

bool has_sec1_prefix(ByteView record, Form form) {
  return form == Form::compressed ? record[0] == 2 || record[0] == 3 : record[0] == 4;
}

/// The bits of a record's last byte that hold flags, where its first byte has none.
std::uint8_t trailing_flags(Encoding encoding, Form form) {
  if (encoding != Encoding::pasta) return two_flags;
  return form == Form::compressed ? 0x80 : 0;
}

/// Decodes one record with the engine's own steps.
bool decodes(Group group, const PointFormat& format, ByteView record, bool in_subgroup) {
  if (!info(group).built || record.size() != format.stride || all_zero(record)) return false;
  const auto worker = kernels::make_worker(kernels::TargetId::scalar);
  kernels::PointSteps& steps = worker->point_steps(group);
  const kernels::Points point = steps.allocate(1);
  return steps.read(record, format, point).front() == kernels::ReadStatus::finite &&
         (!in_subgroup || steps.facts().cofactor_is_one || steps.exact_test(point).empty());
}

}  // namespace

PointShape::PointShape(Group group, Encoding encoding)
    : group_(group),
      encoding_(resolve(group, {encoding}).encoding),
      element_size_(info(group).element_size),
      compressed_size_(point_size(group, {encoding, Form::compressed})),
      uncompressed_size_(point_size(group, {encoding, Form::uncompressed})),
      prime_top_(top_of_prime(info(group))) {
  const bool flags_lead = encoding_ == Encoding::zcash || encoding_ == Encoding::gnark ||
                          (encoding_ == Encoding::arkworks && info(group).curve == "bls12-381");
  if (!flags_lead) return;
  const bool room_for_three = (prime_top_ & three_flags) == 0;
  flag_bits_ = room_for_three ? three_flags : two_flags;
  compression_bits_ = room_for_three ? 0x80 : two_flags;
}

PointFormat PointShape::format(Form form) const { return resolve(group_, {encoding_, form}); }

bool PointShape::is_well_formed(ByteView record, Form form) const {
  if (encoding_ == Encoding::sec1) return has_sec1_prefix(record, form);
  if (encoding_ == Encoding::native) return false;  // Nearly any bytes could be one.
  const bool flags_lead = flag_bits_ != 0;
  const std::size_t flag_byte = flags_lead ? 0 : record.size() - 1;
  const std::uint8_t mask = flags_lead ? flag_bits_ : trailing_flags(encoding_, form);
  if (flags_lead && flagged_form(record[0]) != form) return false;
  const unsigned flags = record[flag_byte] & mask;
  // Infinity has no sign, and nor has an uncompressed ZCash point.
  const bool legal = flag_bits_ == three_flags ? flags != 0x20 && flags != 0x60 && flags != 0xe0
                                               : flags_lead || flags != two_flags;
  const bool flags_stand_alone = record.size() % element_size_ == 1;
  if (!legal || (flags_stand_alone && record[flag_byte] != flags)) return false;
  for (std::size_t at = flags_lead ? 0 : element_size_ - 1; at < record.size();
       at += element_size_) {
    if ((at == flag_byte ? record[at] & ~mask : record[at]) > prime_top_) return false;
  }
  return true;
}

Form PointShape::likely_form(ByteView bytes, bool uncompressed,
                             std::optional<std::uint64_t> length) const {
  const Form stated = uncompressed || !has_two_forms() ? Form::uncompressed : Form::compressed;
  if (encoding_ == Encoding::sec1) return form_by_prefixes(bytes, stated, length);
  if (flag_bits_ == 0) {
    constexpr std::size_t tried = 8;
    for (std::size_t i = 0; i < tried && stated == Form::compressed; ++i) {
      const ByteView record = clipped(bytes, i * uncompressed_size_, uncompressed_size_);
      if (decodes(group_, format(Form::uncompressed), record, false)) return Form::uncompressed;
    }
    return stated;
  }

  // Each x and each y counts, as a y never has a flag. Zeros may be a hole, and do not.
  std::size_t seen = 0;
  std::size_t for_compressed = 0;
  std::size_t for_uncompressed = 0;
  for (; bytes.size() >= compressed_size_ && seen < sampled_records;
       bytes = bytes.subspan(compressed_size_)) {
    const ByteView coordinate = bytes.first(compressed_size_);
    if (all_zero(coordinate)) continue;
    ++seen;
    if (is_well_formed(coordinate, Form::compressed)) ++for_compressed;
    if (is_well_formed(coordinate, Form::uncompressed)) ++for_uncompressed;
  }
  if (uncompressed) return nearly_all(for_compressed, seen) ? Form::compressed : stated;

  // One or two records may be damage, so they do not make a whole list into one that is cut off.
  if (length.value_or(0) % uncompressed_size_ != 0 && for_uncompressed < more_than_damage)
    return stated;
  return seen == 0 || for_uncompressed > for_compressed ? Form::uncompressed : stated;
}

Form PointShape::form_by_prefixes(ByteView bytes, Form stated,
                                  std::optional<std::uint64_t> length) const {
  const Form other = stated == Form::compressed ? Form::uncompressed : Form::compressed;
  const std::size_t for_stated = tally(bytes, stated).well_formed;
  const std::size_t for_other = tally(bytes, other).well_formed;
  // A damaged record or two, or none but zeros, do not make a whole list into one that is cut off.
  const auto divides = [&](Form form) { return length.value_or(0) % size(form) == 0; };
  if (divides(stated) != divides(other) && std::max(for_stated, for_other) < more_than_damage) {
    return divides(stated) ? stated : other;
  }
  return for_other > for_stated ? other : stated;
}

PointShape::Tally PointShape::tally(ByteView bytes, Form form) const {
  Tally records;
  while (!bytes.empty() && records.seen < sampled_records) {
    const Form own = form == Form::mixed ? flagged_form(bytes[0]) : form;
    if (bytes.size() < size(own)) break;
    const ByteView record = bytes.first(size(own));
    bytes = bytes.subspan(record.size());
    if (all_zero(record)) continue;
    ++records.seen;
    if (is_well_formed(record, own)) ++records.well_formed;
  }
  return records;
}

std::size_t PointShape::support(ByteView bytes, Form form) const {
  if (!has_two_forms()) return 0;
  const auto [seen, well_formed] = tally(bytes, form);
  return nearly_all(well_formed, seen) ? well_formed : 0;
}

std::size_t PointShape::support(ByteView bytes) const {
  if (flag_bits_ != 0) return support(bytes, Form::mixed);
  return std::max(support(bytes, Form::compressed), support(bytes, Form::uncompressed));
}

bool has_encoding(const GroupInfo& group, Encoding encoding) {
  return std::ranges::count(group.encodings, encoding) != 0;
}

bool is_in_group(Group group, const PointFormat& format, ByteView record) {
  return decodes(group, format, record, true);
}

bool is_on_curve(Group group, const PointFormat& format, ByteView record) {
  return decodes(group, format, record, false);
}

std::string suggest_groups(std::string_view lead,
                           const std::function<bool(const PointShape&)>& fits) {
  std::vector<std::string> choices;
  for (const GroupInfo& group : groups()) {
    if (fits(PointShape(group.group, group.default_encoding))) {
      choices.push_back(concat("--group ", group.name));
      continue;
    }
    for (const Encoding encoding : group.encodings) {
      if (!fits(PointShape(group.group, encoding))) continue;
      choices.push_back(concat("--group ", group.name, " --encoding ", to_string(encoding)));
      break;
    }
  }
  return choices.empty() ? "" : concat("; ", lead, " ", listed(choices, "or"));
}

}  // namespace pointmill::formats
