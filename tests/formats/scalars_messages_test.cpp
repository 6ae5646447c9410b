// Scalars, plain records and messages.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <future>

#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Checks that `open_scalars` gives what `read_scalars` does, errors too.
Data scalars_of(const Data& data, Via via, const ScalarFileOptions& options = {}) {
  Scalars stored;
  Scalars held;
  const std::string refusal = error_of([&] {
    with_input(data, via,
               [&](const auto& path) { stored = read_all(*open_scalars(path, options)); });
  });
  try {
    with_input(data, via, [&](const auto& path) { held = held_scalars(path, options); });
  } catch (const Error& error) {
    CHECK(refusal == (error.kind() == ErrorKind::input ? error.what() : "(another kind of error)"));
    throw;
  }
  CHECK((refusal == "(no error)" && stored == held));
  return held.bytes;
}

std::string scalar_refusal(const Data& data, const ScalarFileOptions& options = {}) {
  return error_of([&] { scalars_of(data, Via::file, options); });
}

Messages messages_of(const Data& data, Via via, MessageFormat format = MessageFormat::lines) {
  Messages messages;
  with_input(data, via,
             [&](const auto& path) { messages = read_all(*open_messages(path, {format})); });
  return messages;
}

TEST_CASE("scalars come as raw binary, hex lines or a witness") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data values = little(1, scalar_size) + Samples().noise(4999 * scalar_size);
  for (const Data& file : {values, hex_lines(values, scalar_size, "0x", "\r\n"),
                           hex_lines(values, values.size(), "0x"),
                           hex_lines(values, 4 * scalar_size), witness_file(values)}) {
    CHECK((scalars_of(file, via) == values));
    CHECK(scalars_of(file, via, {.range = Range{4000, 4002}}) == values.substr(128000, 64));
    CHECK_THAT(error_of([&] { scalars_of(file, via, {.range = Range{0, 5001}}); }),
               ContainsSubstring("which has 5000"));
    CHECK_THAT(
        error_of([&] { scalars_of(file.substr(0, file.size() - 5), via, {.range = Range{0, 1}}); }),
        ContainsSubstring("cut off"));
  }
}

TEST_CASE("many scalars are read in any order, from several threads") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data values = little(1, scalar_size) + Samples().noise(39999 * scalar_size);
  for (const Data& file : {values, hex_lines(values, values.size()), witness_file(values)}) {
    with_input(file, via, [&](const std::string& path) {
      const auto source = open_scalars(path, {.range = Range{3, {}}});
      auto other = std::async(std::launch::async, [&] { return read_all(*source, 100); });
      CHECK((read_all(*source, 999).bytes == values.substr(3 * scalar_size)));
      CHECK((other.get().bytes == values.substr(3 * scalar_size)));
      Bytes two(2 * scalar_size);
      for (const std::uint64_t first : {source->size() - 1, ~std::uint64_t{0}}) {
        CHECK_THAT(error_of([&] { source->read(first, two); }, ErrorKind::usage),
                   ContainsSubstring("39997 scalars"));
      }
    });
  }
}

TEST_CASE("a file of scalars that shrinks once it is open is an error") {
  with_input(Samples().noise(10 * scalar_size), Via::file, [](const std::string& path) {
    const auto source = open_scalars(path);
    std::filesystem::resize_file(path, 9 * scalar_size);
    CHECK_THAT(error_of([&] { read_all(*source); }),
               ContainsSubstring("offset 288: the file shrank"));
  });
}

TEST_CASE("raw scalars are not taken for text, nor text for them") {
  Samples samples;
  const Data spaced = utf16("abcd", false).substr(2) + Data(24, '\0');
  for (const Data& raw :
       {Data(32, '\0'), Data(64, '\xff'), Data(32, '\x01'), big('7', 32), little('\n', 32),
        spaced + spaced, "\xff\xfe" + Data(30, '\0'), "\xef\xbb\xbf" + big(1, 29),
        "wtns\x02\x01" + samples.noise(26), Data(32, 'A') + samples.noise(96)}) {
    CHECK(scalars_of(raw, Via::file) == raw);
  }
  for (int i = 0; i < 2000; ++i) {
    const Data raw = samples.noise(32);
    REQUIRE(scalars_of(raw, Via::file) == raw);
  }
  CHECK(scalars_of(Data(64, 'a'), Via::file) == Data(32, '\xaa'));
  for (const Data& ambiguous :
       {Data(32, '1'), Data(32, 'z'), Data(32, ' '), utf16(Data(16, '1'), true).substr(2)}) {
    CHECK_THAT(scalar_refusal(ambiguous), ContainsSubstring("format raw"));
    CHECK(scalars_of(ambiguous, Via::file, {.format = FileFormat::raw}) == ambiguous);
  }
  const Data text = hex_lines(samples.noise(32 * scalar_size), scalar_size);
  CHECK_THAT(scalar_refusal(zeroed_from(text, 65)), ContainsSubstring("line 2"));
}

TEST_CASE("strict scalars stop at r") {
  const Bytes order = from_hex(info(Group::bn254_g1).order);
  const Data r(order.begin(), order.end());
  const Data below = r.substr(0, 31) + '\0';
  const auto flipped = [](const Data& scalar) { return Data(scalar.rbegin(), scalar.rend()); };
  ScalarFileOptions options{.group = Group::bn254_g1, .strict = true};
  CHECK(scalars_of(below, Via::file, options) == below);
  CHECK_THAT(scalar_refusal(below + r, options), ContainsSubstring("scalar 1 is not less than r"));
  CHECK_THAT(scalar_refusal("\n" + hex_lines(below + r, 32), options),
             ContainsSubstring("line 3: scalar 1"));
  CHECK_THAT(scalar_refusal(hex_lines(below + below + below + r, 64), options),
             ContainsSubstring("line 2: scalar 3"));
  CHECK_THAT(scalar_refusal(witness_file(little(1, 32) + flipped(r)), options),
             ContainsSubstring("scalar 1"));
  options.range = Range{1, {}};
  options.encoding = ScalarEncoding::big_endian;
  CHECK_THAT(scalar_refusal(r + below + r, options), ContainsSubstring("scalar 2"));
  CHECK_THAT(error_of([&] { scalars_of(r, Via::file, {.strict = true}); }, ErrorKind::usage),
             ContainsSubstring("group"));
}

TEST_CASE("a witness names its curve and its encoding") {
  const Data witness = witness_file(little(1, 32));
  with_input(witness, Via::file, [](const std::string& path) {
    CHECK(read_scalars(path, {.group = Group::bn254_g2}).format.encoding ==
          ScalarEncoding::little_endian);
  });
  CHECK_THAT(scalar_refusal(witness, {.group = Group::bls12_381_g1}),
             ContainsSubstring("witness for bn254"));
  CHECK_THAT(scalar_refusal(Data(witness).replace(60, 4, little(~0U, 4))),
             ContainsSubstring("4294967295 values"));
  CHECK_THAT(scalar_refusal(snarkjs_file("ptau", Samples().ptau(1, false))),
             ContainsSubstring("holds points"));
  for (std::size_t size = 0; size < witness.size(); ++size) {
    CHECK_THAT(scalar_refusal(witness.substr(0, size)), ContainsSubstring("sample: "));
  }
}

TEST_CASE("a real witness starts with 1") {
  const Data values = scalars_of(vector_data("groth16-zkey/bls12_381/poseidon/witness.wtns"),
                                 Via::pipe, {.group = Group::bls12_381_g1, .strict = true});
  CHECK(values.size() == 215 * scalar_size);
  CHECK(values.starts_with(little(1, 32)));
}

TEST_CASE("records of any size come as raw binary or hex lines") {
  const std::size_t size = GENERATE(128, 5000);
  const Data records = Samples().noise(20 * size);
  with_input(GENERATE(false, true) ? hex_lines(records, size) : records,
             GENERATE(Via::file, Via::pipe), [&](const std::string& path) {
               const auto source = open_records(path, size);
               Data read;
               while (const auto block = source->next(7))
                 read.append(block->bytes.begin(), block->bytes.end());
               CHECK((read == records));
             });
  with_input(records, Via::file, [&](const std::string& path) {
    CHECK_THAT(error_of([&] { open_records(path, 0); }, ErrorKind::usage),
               ContainsSubstring("0 bytes"));
    CHECK_THAT(error_of([&] { open_records(path, size, FileFormat::gnark_srs); }, ErrorKind::usage),
               ContainsSubstring("raw or hex"));
    CHECK_THAT(error_of([&] { open_records(path, size)->next(0); }, ErrorKind::usage),
               ContainsSubstring("at least one"));
  });
}

TEST_CASE("a message is its line's bytes") {
  const Via via = GENERATE(Via::file, Via::pipe);
  CHECK(messages_of("\xef\xbb\xbf one \r\n\nt\rwo\r\r\n\n\xff", via) ==
        Messages{" one ", "", "t\rwo\r", "", "\xff"});
  CHECK_THAT(error_of([&] { messages_of("one\rtwo\r", via); }), ContainsSubstring("CR alone"));
  CHECK(messages_of("\n", via) == Messages{""});
  CHECK(messages_of(Data("a\0", 2), via) == Messages{Data("a\0", 2)});
  const Data lengthy(65535, 'x');
  CHECK((messages_of(lengthy + "\r\n" + lengthy + lengthy, via) ==
         Messages{lengthy, lengthy + lengthy}));
  CHECK_THAT(error_of([&] { messages_of("", via); }), ContainsSubstring("empty"));
  for (const Data& wide :
       {utf16("abc", false), utf16("one\r\ntwo\r\n", true), Data("\xff\xfe\x16\x04\n\0", 6)}) {
    CHECK_THAT(error_of([&] { messages_of(wide, via); }), ContainsSubstring("UTF-16"));
  }
}

TEST_CASE("hex messages keep their empty lines") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data text = "616263\r\n\r\n0x\n 0X4A 4 b \r00";
  const Messages expected{"abc", "", "", "JK", Data(1, '\0')};
  CHECK(messages_of(text, via, MessageFormat::hex) == expected);
  CHECK(messages_of(utf16(text + "\n", true), via, MessageFormat::hex) == expected);
  const Data lengthy = Samples().noise(100000);
  CHECK((messages_of(hex_lines(lengthy, lengthy.size(), " "), via, MessageFormat::hex) ==
         Messages{lengthy}));
  CHECK_THAT(error_of([&] { messages_of("61\n616\n", via, MessageFormat::hex); }),
             ContainsSubstring("line 2: an odd number"));
  CHECK_THAT(error_of([&] { messages_of("61\n6z\n", via, MessageFormat::hex); }),
             ContainsSubstring("line 2, column 2"));
}

TEST_CASE("a block of messages is bounded in bytes") {
  const Data line = Data(1 << 20, 'x') + "\n";
  Data text;
  for (int i = 0; i < 66; ++i) text += line;
  with_input(text, Via::pipe, [](const std::string& path) {
    const auto source = open_messages(path);
    CHECK(source->next(4096).value_or(MessageBlock{}).ends.size() == 64);
    CHECK(source->next(4096).value_or(MessageBlock{}).ends.size() == 2);
  });
}

}  // namespace
}  // namespace pointmill::test
