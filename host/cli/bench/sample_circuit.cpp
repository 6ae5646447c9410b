#include "host/cli/bench/sample_circuit.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <charconv>
#include <system_error>

#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

constexpr PointFormat zkey_points{Encoding::snarkjs, Form::uncompressed};

void put_bytes(Bytes& out, ByteView more) { out.insert(out.end(), more.begin(), more.end()); }

void put_u32(Bytes& out, std::uint64_t value) {
  for (unsigned i = 0; i < 4; ++i) out.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
}

Bytes little_endian_prime(std::string_view hex) {
  Bytes prime;
  for (std::size_t end = hex.size(); end > 0; end -= 2) {
    std::from_chars(&hex[end - 2], &hex[end - 1] + 1, prime.emplace_back(), 16);
  }
  return prime;
}

/// The sum of scalar times point for each row of little- or big-endian scalars.
Bytes zkey_sums(Engine& engine, Group group, ByteView points, ByteView scalars,
                ScalarEncoding encoding, std::uint64_t rows = 1) {
  return engine.msm(
      group, points, scalars,
      {.format = zkey_points,
       .membership = Membership::vouched_unchecked,
       .sums = {.scalars = {.format = {encoding}}, .output = zkey_points, .batch = rows}});
}

/// Points whose sum with these scalars, of which the first is 1, is infinity.
Bytes cancelling_points(Engine& engine, Group group, ByteView scalars, std::uint64_t seed) {
  Bytes minus_one = little_endian_prime(info(group).order);
  --minus_one.front();
  const Bytes rest = engine.generate(group, (scalars.size() / scalar_size) - 1,
                                     {.seed = seed, .output = zkey_points});
  const Bytes sum =
      zkey_sums(engine, group, rest, scalars.subspan(scalar_size), ScalarEncoding::big_endian);
  Bytes points = zkey_sums(engine, group, sum, minus_one, ScalarEncoding::little_endian);
  put_bytes(points, rest);
  return points;
}

/// w^j P for the domain's root w. The quotient has no term of the top degree, so its values sum to
/// infinity with these.
Bytes quotient_points(Engine& engine, Group group, std::size_t domain) {
  Bytes powers(domain * scalar_size);
  powers[(2 * scalar_size) - 1] = 1;
  engine.ntt_in_place(group, powers, {.generator = 5});
  return zkey_sums(engine, group, engine.generate(group, 1, {.output = zkey_points}), powers,
                   ScalarEncoding::big_endian, domain);
}

/// With every sum at infinity a proof is (alpha + s delta, beta + t delta, t alpha + s beta +
/// s t delta). That holds if beta and delta are one point, whichever it is in each group.
Bytes sample_header(Engine& engine, Group g1, Group g2, std::size_t wires, std::size_t domain) {
  Bytes header;
  for (const std::string_view prime : {info(g1).field_prime, info(g1).order}) {
    put_u32(header, prime.size() / 2);
    put_bytes(header, little_endian_prime(prime));
  }
  for (const std::size_t number : {wires, std::size_t{1}, domain}) put_u32(header, number);
  const auto point = [&](Group group, std::uint64_t seed) {
    put_bytes(header, engine.generate(group, 1, {.seed = seed, .output = zkey_points}));
  };
  point(g1, 1);  // alpha
  point(g1, 2);  // beta
  point(g2, 2);
  point(g2, 1);  // gamma
  point(g1, 2);  // delta
  point(g2, 2);
  return header;
}

Bytes sample_coefficients(Group group, std::size_t wires, std::uint64_t seed) {
  constexpr std::size_t in_row = 4;
  const Bytes values = generate_scalars(group, in_row * wires, seed);
  Bytes section;
  put_u32(section, in_row * wires);
  for (std::size_t i = 0; i < in_row * wires; ++i) {
    const ByteView value = ByteView(values).subspan(i * scalar_size, scalar_size);
    put_u32(section, i / 2 % 2);
    put_u32(section, i / in_row);
    put_u32(section, ((i / in_row) + value.back()) % wires);
    section.insert(section.end(), value.rbegin(), value.rend());
  }
  return section;
}

[[noreturn]] void refuse_sample_file() {
  throw Error(ErrorKind::system,
              "the sample key needs a temporary file: " + std::generic_category().message(errno));
}

}  // namespace

SampleCircuit::SampleCircuit(Engine& engine, Group g1, std::size_t wires, std::uint64_t seed,
                             Distribution distribution)
    : file_(std::tmpfile()) {
  if (!file_) refuse_sample_file();
  const Group g2 = parse_group(std::string(info(g1).curve) + "-g2");
  wires = std::max<std::size_t>(wires, 4);
  const std::size_t domain = std::bit_ceil(wires);
  // The constant, the public input and the first private wire are 1.
  witness_.resize(3 * scalar_size);
  for (std::size_t i = 1; i <= 3; ++i) witness_[(i * scalar_size) - 1] = 1;
  put_bytes(witness_, generate_scalars(g1, wires - 3, seed, distribution));
  const ByteView all = witness_;

  write(Bytes{'z', 'k', 'e', 'y', 1, 0, 0, 0, 10, 0, 0, 0});
  write_section(1, Bytes{1, 0, 0, 0});
  write_section(2, sample_header(engine, g1, g2, wires, domain));
  write_section(3, cancelling_points(engine, g1, all.first(2 * scalar_size), seed + 3));
  write_section(4, sample_coefficients(g1, wires, seed + 4));
  write_section(5, cancelling_points(engine, g1, all, seed + 5));
  write_section(6, cancelling_points(engine, g1, all, seed + 6));
  write_section(7, cancelling_points(engine, g2, all, seed + 7));
  write_section(8, cancelling_points(engine, g1, all.subspan(2 * scalar_size), seed + 8));
  write_section(9, quotient_points(engine, g1, domain));
  Bytes contributions(64, 1);  // Any hash of the circuit, and no records.
  put_u32(contributions, 0);
  write_section(10, contributions);
  if (std::fseek(file_.get(), 0, SEEK_SET) != 0) refuse_sample_file();  // This flushes it too.
}

std::string SampleCircuit::path() const { return "/dev/fd/" + std::to_string(fileno(file_.get())); }

void SampleCircuit::write(ByteView bytes) const {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) refuse_sample_file();
}

void SampleCircuit::write_section(std::uint32_t id, ByteView content) const {
  Bytes head;
  put_u32(head, id);
  put_u32(head, content.size());
  put_u32(head, content.size() >> 32);
  write(head);
  write(content);
}

}  // namespace pointmill::cli
