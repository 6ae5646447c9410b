// Fuzzes every group's point decoders, in each encoding and form, and its decoders of strings.
#include <algorithm>
#include <array>
#include <cstring>

#include "kernels/api/worker.hpp"
#include "pointmill/error.hpp"
#include "tests/fuzz/decoder_case.hpp"
#include "tests/fuzz/harness.hpp"

namespace pointmill::test {
namespace {

using kernels::Points;
using kernels::PointSteps;
using kernels::ReadStatus;

kernels::Worker& worker() {
  static const auto scalar = kernels::make_worker(kernels::TargetId::scalar);
  return *scalar;
}

PointFormat full_format(Group group) { return resolve(group, {.form = Form::uncompressed}); }

/// The formats that a `mixed` record could have on its own, or just `format`.
std::vector<PointFormat> output_formats(Group group, const PointFormat& format) {
  if (format.form != Form::mixed) return {resolve(group, {format.encoding, format.form})};
  return {resolve(group, {format.encoding, Form::compressed}),
          resolve(group, {format.encoding, Form::uncompressed})};
}

bool is_canonical(Group group, ByteView record, const PointFormat& format, const Points& point) {
  return std::ranges::any_of(output_formats(group, format), [&](const PointFormat& output) {
    const Bytes written = worker().point_steps(group).write(point, output);
    ByteView meaningful = written;
    if (format.encoding == Encoding::montgomery_flagged) {
      // Rust leaves the padding undefined, and the coordinates of infinity.
      const std::size_t flag = written.size() - 8;
      if (written[flag] == 1) return record[flag] == 1;
      meaningful = meaningful.first(flag + 1);
    }
    if (format.encoding == Encoding::arkworks && output.form == Form::uncompressed) {
      // arkworks 0.3 set no sign flag, and wrote y = 1 for infinity.
      Bytes old = written;
      if (old.back() == 0x40 && std::ranges::count(old, 0) + 1 == std::ssize(old)) {
        old[old.size() / 2] = 1;
      }
      old.back() &= 0x7f;
      if (std::ranges::equal(old, record.first(old.size()))) return true;
    }
    return std::ranges::equal(meaningful, record.first(meaningful.size()));
  });
}

/// Reading both coordinates checks the curve equation, apart from whatever found them.
void require_on_curve(Group group, const Points& point) {
  PointSteps& steps = worker().point_steps(group);
  const ReadStatus status =
      steps.read(steps.write(point, full_format(group)), full_format(group), steps.allocate(1))[0];
  require(status == ReadStatus::finite || status == ReadStatus::infinity, "it is on the curve");
}

bool same_points(Group group, const Points& first, const Points& second) {
  PointSteps& steps = worker().point_steps(group);
  return steps.write(first, full_format(group)) == steps.write(second, full_format(group));
}

void check_records(Group group, const PointFormat& format, ByteView bytes) {
  constexpr std::size_t most_records = 3;
  const std::size_t count = std::min(bytes.size() / format.stride, most_records);
  if (count == 0) return;
  PointSteps& steps = worker().point_steps(group);
  const Points points = steps.allocate(count);
  // A copy, so that AddressSanitizer guards both of its ends.
  const Bytes records(bytes.data(), bytes.data() + (count * format.stride));
  const std::vector<ReadStatus> statuses = steps.read(records, format, points);
  const Points infinity = steps.allocate(1);
  steps.erase(infinity, kernels::Indices{0});

  for (std::size_t i = 0; i < count; ++i) {
    const ByteView record = bytes.subspan(i * format.stride, format.stride);
    const Points point = points.slice(i, 1);
    if (statuses[i] == ReadStatus::finite) {
      require_on_curve(group, point);
    } else {
      require(same_points(group, point, infinity), "all but finite points become infinity");
    }
    if (statuses[i] == ReadStatus::finite || statuses[i] == ReadStatus::infinity) {
      require(is_canonical(group, record, format, point), "a point has one encoding");
    }
    if (count == 1) continue;
    const Points alone = steps.allocate(1);
    require(steps.read(record, format, alone)[0] == statuses[i] && same_points(group, alone, point),
            "a record does not depend on its neighbours");
  }
}

void check_string(Group group, Scheme scheme, ByteView bytes, bool and_back) {
  const std::size_t size = string_size(group, scheme);
  if (bytes.size() < size) return;
  kernels::HashSteps& steps = worker().hash_steps(group);
  const Points point = steps.decode(Bytes(bytes.data(), bytes.data() + size), scheme);
  require_on_curve(group, point);
  if (group == Group::curve25519) return;  // Its points keep a part of low order.
  require(worker().point_steps(group).exact_test(point).empty(), "it is in the subgroup");
  if (!and_back) return;
  const Bytes string = steps.encode(point, {.scheme = scheme}).strings;
  require(same_points(group, steps.decode(string, scheme), point), "decoding undoes encoding");
}

void check(const DecoderCase& choice, ByteView bytes) {
  const GroupInfo group = pick(groups(), choice.group);
  if (!group.built) return;
  const bool and_back = choice.kind == DecoderCase::strings_and_back;
  if (!group.schemes.empty() && (and_back || choice.kind == DecoderCase::strings)) {
    check_string(group.group, pick(group.schemes, choice.layout), bytes, and_back);
    return;
  }
  constexpr std::array forms{Form::compressed, Form::uncompressed, Form::mixed};
  PointFormat format{pick(group.encodings, choice.layout), pick(forms, choice.form)};
  try {
    format = resolve(group.group, format);
  } catch (const Error& error) {
    require(error.kind() == ErrorKind::usage && format.form == Form::mixed, "it has that form");
    return;
  }
  format.stride += choice.gap % 4;
  check_records(group.group, format, bytes);
}

}  // namespace
}  // namespace pointmill::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  pointmill::test::DecoderCase choice;
  if (size < sizeof choice) return 0;
  std::memcpy(&choice, data, sizeof choice);
  pointmill::test::check(choice, {data + sizeof choice, size - sizeof choice});
  return 0;
}
