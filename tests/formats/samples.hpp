// Small files of every layout. Their points have honest flags and random coordinates, which is all
// that a reader looks at.
#pragma once

#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include "tests/formats/reading.hpp"
#include "tests/support/support.hpp"

namespace pointmill::test {

Data little(std::uint64_t value, std::size_t size);
Data big(std::uint64_t value, std::size_t size);
Data hex_lines(const Data& records, std::size_t record_size, std::string_view before = "",
               std::string_view after = "\n");
/// Of ASCII text, with its byte order mark.
Data utf16(const Data& text, bool big_endian);
Data replaced(Data data, std::string_view from, std::string_view to);
Data zeroed_from(Data data, std::size_t offset);

struct SnarkjsChunk {
  std::uint32_t id;
  Data data;
};
using Chunks = std::vector<SnarkjsChunk>;

Data snarkjs_file(std::string_view magic, const Chunks& chunks);
/// A witness on BN254.
Data witness_file(const Data& values);
/// The circuit x^2 = x on BN254.
Data circuit_file();

class Samples {
 public:
  explicit Samples(const std::mt19937_64& random = seeded_random()) : random_(random) {}

  Data noise(std::size_t size);
  Data points(std::size_t count, Form form = Form::compressed, Group group = Group::bls12_381_g1,
              Encoding encoding = Encoding::gnark);

  Data kzg_text(std::size_t g1_count, std::size_t g2_count);
  Data kzg_json(std::size_t g1_count, std::size_t g2_count);

  /// These are on BN254.
  Chunks ptau(unsigned power, bool prepared);
  Chunks groth16(std::size_t variables, std::size_t public_inputs, std::size_t domain);
  /// With the header last, as snarkjs writes it.
  Chunks plonk(std::size_t domain);
  Chunks fflonk(std::size_t domain);
  Data gnark_srs(std::size_t count, Form form);
  Data gnark_dump(std::size_t count);

 private:
  Data verifying_key(Form form);
  Data contribution(std::size_t size);

  std::mt19937_64 random_;
};

}  // namespace pointmill::test
