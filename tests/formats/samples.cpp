#include "tests/formats/samples.hpp"

#include <algorithm>

namespace pointmill::test {
namespace {

constexpr std::size_t g1 = 64;
constexpr std::size_t g2 = 128;

Data prime(std::string_view hex) {
  const Bytes bytes = from_hex(hex);
  return little(bytes.size(), 4) + Data(bytes.rbegin(), bytes.rend());
}

Data field_prime() { return prime(info(Group::bn254_g1).field_prime); }
Data group_order() { return prime(info(Group::bn254_g1).order); }

Data circuit(std::size_t variables, std::size_t public_inputs, std::size_t domain) {
  return field_prime() + group_order() + little(variables, 4) + little(public_inputs, 4) +
         little(domain, 4);
}

}  // namespace

Data little(std::uint64_t value, std::size_t size) {
  Data data;
  for (; data.size() < size; value >>= 8) data += static_cast<char>(value & 0xff);
  return data;
}

Data big(std::uint64_t value, std::size_t size) {
  const Data data = little(value, size);
  return {data.rbegin(), data.rend()};
}

Data hex_lines(const Data& records, std::size_t record_size, std::string_view before,
               std::string_view after) {
  const Bytes bytes(records.begin(), records.end());
  Data text;
  for (std::size_t at = 0; at < bytes.size(); at += record_size) {
    text.append(before).append(to_hex(ByteView(bytes).subspan(at, record_size))).append(after);
  }
  return text;
}

Data utf16(const Data& text, bool big_endian) {
  Data wide = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char character : text) {
    wide += (big_endian ? big : little)(static_cast<std::uint8_t>(character), 2);
  }
  return wide;
}

Data replaced(Data data, std::string_view from, std::string_view to) {
  for (auto at = data.find(from); at != Data::npos; at = data.find(from, at + to.size())) {
    data.replace(at, from.size(), to);
  }
  return data;
}

Data zeroed_from(Data data, std::size_t offset) {
  std::fill(data.begin() + static_cast<std::ptrdiff_t>(offset), data.end(), '\0');
  return data;
}

Data snarkjs_file(std::string_view magic, const Chunks& chunks) {
  Data file = Data(magic) + little(magic == "wtns" ? 2 : 1, 4) + little(chunks.size(), 4);
  for (const auto& [id, data] : chunks) file += little(id, 4) + little(data.size(), 8) + data;
  return file;
}

Data witness_file(const Data& values) {
  return snarkjs_file("wtns",
                      {{1, group_order() + little(values.size() / scalar_size, 4)}, {2, values}});
}

Data circuit_file() {
  const Data row = little(1, 4) + little(1, 4) + little(1, 1) + Data(scalar_size - 1, '\0');
  const Data header = group_order() + little(2, 4) + little(1, 4) + Data(16, '\0') + little(1, 4);
  return snarkjs_file("r1cs", {{2, row + row + row}, {1, header}});
}

Data Samples::noise(std::size_t size) {
  const Bytes bytes = random_bytes(random_, size);
  return {bytes.begin(), bytes.end()};
}

Data Samples::points(std::size_t count, Form form, Group group, Encoding encoding) {
  if (info(group).default_encoding == Encoding::sec1) encoding = Encoding::sec1;
  const std::size_t size = point_size(group, {encoding, form});
  if (encoding == Encoding::sec1) {
    Data data = noise(count * size);
    for (std::size_t at = 0; at < data.size(); at += size) {
      data[at] = static_cast<char>(form == Form::compressed ? 2 + (random_() % 2) : 4);
    }
    return data;
  }
  const std::size_t element = info(group).element_size;
  const unsigned prime_top = from_hex(info(group).field_prime)[0];
  const bool flags_lead = encoding == Encoding::gnark || info(group).curve == "bls12-381";
  Data data = noise(count * size);
  for (std::size_t at = flags_lead ? 0 : element - 1; at < data.size(); at += element) {
    if (at % size < element - 1 && !flags_lead) ++at;  // past a byte of flags
    const bool flagged = flags_lead && form == Form::compressed && at % size == 0;
    data[at] = static_cast<char>((random_() % (prime_top + 1)) | (flagged ? 0x80 : 0));
  }
  for (std::size_t end = size; size % element == 1 && end <= data.size(); end += size) {
    data[end - 1] = random_() % 2 == 0 ? '\0' : '\x80';  // The flags have a byte of their own.
  }
  return data;
}

Data Samples::kzg_text(std::size_t g1_count, std::size_t g2_count) {
  Data text = std::to_string(g1_count) + "\n" + std::to_string(g2_count) + "\n";
  text += hex_lines(points(g1_count), 48);
  text += hex_lines(points(g2_count, Form::compressed, Group::bls12_381_g2), 96);
  return text + hex_lines(points(g1_count), 48);
}

Data Samples::kzg_json(std::size_t g1_count, std::size_t g2_count) {
  const auto array = [&](const std::string& name, std::size_t count, Group group) {
    Data items =
        hex_lines(points(count, Form::compressed, group), point_size(group), "\n  \"0x", "\",");
    items.pop_back();
    return "\"" + name + "\": [" + items + "]";
  };
  Data text = "{" + array("g1_monomial", g1_count, Group::bls12_381_g1) + ",\n";
  text += array("g1_lagrange", g1_count, Group::bls12_381_g1) + ",\n";
  return text + array("g2_monomial", g2_count, Group::bls12_381_g2) + "}";
}

Data Samples::contribution(std::size_t size) {
  const Data name = "\x01\x04name";
  return little(1, 4) + noise(size) + little(0, 4) + little(name.size(), 4) + name;
}

Chunks Samples::ptau(unsigned power, bool prepared) {
  const std::size_t n = std::size_t{1} << power;
  Chunks chunks{{1, field_prime() + little(power, 4) + little(power, 4)},
                {2, noise(((2 * n) - 1) * g1)},
                {3, noise(n * g2)},
                {4, noise(n * g1)},
                {5, noise(n * g1)},
                {6, noise(g2)},
                {7, contribution(1496)}};
  if (prepared) {
    chunks.insert(chunks.end(), {{12, noise(((4 * n) - 1) * g1)},
                                 {13, noise(((2 * n) - 1) * g2)},
                                 {14, noise(((2 * n) - 1) * g1)},
                                 {15, noise(((2 * n) - 1) * g1)}});
  }
  return chunks;
}

Chunks Samples::groth16(std::size_t variables, std::size_t public_inputs, std::size_t domain) {
  return {{1, little(1, 4)},
          {2, circuit(variables, public_inputs, domain) + noise(3 * (g1 + g2))},
          {3, noise((public_inputs + 1) * g1)},
          {4, little(0, 4)},
          {5, noise(variables * g1)},
          {6, noise(variables * g1)},
          {7, noise(variables * g2)},
          {8, noise((variables - public_inputs - 1) * g1)},
          {9, noise(domain * g1)},
          {10, noise(64) + contribution(384)}};
}

Chunks Samples::plonk(std::size_t domain) {
  Chunks chunks;
  for (std::uint32_t id = 3; id < 14; ++id) chunks.push_back({id, noise(id - 3)});
  chunks.insert(chunks.end(), {{14, noise((domain + 6) * g1)},
                               {1, little(2, 4)},
                               {2, circuit(3, 1, domain) + noise(8 + 64 + (8 * g1) + g2)}});
  return chunks;
}

Chunks Samples::fflonk(std::size_t domain) {
  Chunks chunks{{1, little(10, 4)}};
  for (std::uint32_t id = 3; id < 16; ++id) chunks.push_back({id, noise(id - 3)});
  chunks.insert(chunks.end(), {{16, noise(((9 * domain) + 18) * g1)},
                               {17, noise(scalar_size)},
                               {2, circuit(3, 1, domain) + noise(8 + 192 + g2 + g1)}});
  return chunks;
}

Data Samples::verifying_key(Form form) {
  constexpr std::size_t table = 16896;
  constexpr std::size_t unused = 384;
  Data key = points(2, form, Group::bn254_g2);
  key += points(1, form, Group::bn254_g1);
  for (int i = 0; i < 2; ++i) key += noise(table - unused) + Data(unused, '\0');
  return key;
}

Data Samples::gnark_srs(std::size_t count, Form form) {
  const Data slice = big(count, 4) + points(count, form, Group::bn254_g1);
  return slice + verifying_key(form);
}

Data Samples::gnark_dump(std::size_t count) {
  const Data key = verifying_key(Form::uncompressed);
  return key + little(0xdeadbeef, 8) + little(count, 8) + noise(count * g1);
}

}  // namespace pointmill::test
