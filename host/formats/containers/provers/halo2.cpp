// halo2's `ParamsKZG`: raw, as in memory, or compressed.
#include "host/formats/containers/provers/claims.hpp"
#include "host/formats/wording.hpp"
#include "kernels/api/fr.hpp"

namespace pointmill::formats {
namespace {

// halo2curves has kept the parity of y in either of the last byte's top two bits, by version.
constexpr std::uint8_t high_flag = 0x80;
constexpr std::uint8_t low_flag = 0x40;

void swap_flags(std::span<std::uint8_t> record) {
  const unsigned flags = record.back() & (high_flag | low_flag);
  if (flags == high_flag || flags == low_flag) record.back() ^= high_flag | low_flag;
}

/// No point of a setup is infinity, so the first flag that is set is a sign.
bool sign_is_low(ByteView records, std::size_t size) {
  for (std::size_t last = size - 1; last < records.size(); last += size) {
    if (records[last] >= low_flag) return records[last] < high_flag;
  }
  return false;
}

void describe_halo2(Walk& walk) {
  constexpr unsigned field_generator = 7;
  walk.kind = "halo2 parameters";
  const std::string_view curve = info(walk.g1).curve;
  walk.require(curve != "bls12-377", "halo2 does not have this curve");
  const std::uint64_t k = walk.little_endian(4, "k");
  walk.require(k <= kernels::Fr::two_adicity(walk.g1), concat("k = ", k, " is too large"));

  if (walk.format.form == Form::uncompressed) {
    walk.format.encoding = Encoding::montgomery;
  } else if (curve == "bn254") {
    walk.format.encoding = Encoding::pasta;
  }
  const PointFormat format = resolve(walk.g1, walk.format);
  // Chance makes no uncompressed point, so there the second one serves too.
  if (is_generator(walk.g1, format, walk.peek(format.stride)) ||
      (format.form == Form::uncompressed && point_is_ahead(walk, format.stride))) {
    walk.recognise();
  }
  if (format.encoding == Encoding::pasta &&
      sign_is_low(walk.peek(ByteStream::look_ahead), format.stride)) {
    walk.adjust = swap_flags;
  }

  const Slice powers = walk.points("tau_g1", walk.g1, std::uint64_t{1} << k);
  const Slice lagrange = walk.points("tau_g1_lagrange", walk.g1, powers.count);
  const Slice in_g2 = walk.points("tau_g2", walk.g2, 2);
  require_point(walk, in_g2);
  walk.structure.powers = {{powers}, {in_g2}};
  walk.structure.lagrange = {{lagrange, field_generator, powers.section}};
}

}  // namespace

extern const Container halo2_container = binary_container<describe_halo2, Encoding::gnark>("halo2");

}  // namespace pointmill::formats
