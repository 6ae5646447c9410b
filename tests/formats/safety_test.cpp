// Files that must not be misread: wrong, ambiguous, zeroed or changing ones.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <fstream>

#include "host/formats/witness.hpp"
#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Scalars scalars_in(const Data& data, const ScalarFileOptions& options = {}, Via via = Via::file) {
  Scalars read;
  with_input(data, via, [&](const auto& path) { read = read_all(*open_scalars(path, options)); });
  return read;
}

std::string why_no_scalars(const Data& data, const ScalarFileOptions& options = {},
                           Via via = Via::file) {
  return error_of([&] { scalars_in(data, options, via); });
}

Messages messages_in(const Data& data, const MessageFileOptions& options = {}) {
  Messages read;
  with_input(data, Via::file,
             [&](const auto& path) { read = read_all(*open_messages(path, options)); });
  return read;
}

TEST_CASE("a wrong file is named") {
  const auto [start, words] = GENERATE(table<Data, std::string>(
      {{"version https://git-lfs.github.com/spec/v1\noid sha256:" + Data(64, 'a'), "git lfs pull"},
       {"\n<!DOCTYPE html><html><title>404</title>", "HTML or XML"},
       {"<?xml version=\"1.0\"?><Error>", "HTML or XML"},
       {"\x1f\x8b\x08", "gzip"},
       {"\x28\xb5\x2f\xfd", "zstd"},
       {"PK\x03\x04", "zip archive"},
       {utf16(Data(48, 'a'), false).substr(2), "UTF-16"}}));
  Data file = start;
  file.resize(4 * 96UL, ' ');
  CHECK_THAT(refusal_at_open(file), ContainsSubstring(words));
  CHECK_THAT(why_no_scalars(file), ContainsSubstring(words));
}

TEST_CASE("an unknown file is not recognised, and not called cut off") {
  const Via via = GENERATE(Via::file, Via::pipe);
  Samples samples;
  for (const Data& file : {samples.noise(4800), samples.noise(5001), samples.noise(96000),
                           Data("Dear reader,\nthis is a letter.\n"), Data("1\n5\n9\n")}) {
    CHECK_THAT(refusal(file, via),
               ContainsSubstring("not recognised") && !ContainsSubstring("cut off"));
  }
}

TEST_CASE("a binary list that ends in zeros is refused, unless infinity is allowed") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data points = Samples().points(2000, Form::uncompressed, Group::bn254_g1);
  PointFileOptions options{.group = Group::bn254_g1};
  for (const Data& list : {points, big(2000, 4) + points, Data(1 << 20, '\0')}) {
    const Data file = zeroed_from(list, list.size() - 2048);
    options.allow_infinity = false;
    CHECK_THAT(refusal(file, via, options), ContainsSubstring("--allow-infinity"));
    options.allow_infinity = true;
    CHECK(read_points(file, via, options).at(0).infinity_allowed);
  }
  options.allow_infinity = false;
  const Data shorter = points + '\x01' + Data(2047, '\0');
  CHECK_FALSE(read_points(shorter, via, options).at(0).infinity_allowed);
}

TEST_CASE("a file that changes while it is read is an error") {
  const int change = GENERATE(0, 1, 2);
  const Data line = hex_lines(Samples().points(2), 48);
  const ScratchFolder folder;
  const std::string path = folder.write("list", line);
  // So that a rewrite shows, however coarse the file system's clock is.
  std::filesystem::last_write_time(path,
                                   std::filesystem::last_write_time(path) - std::chrono::hours(1));
  const auto points = open_points(path);
  const auto records = open_records(path, 48);
  const auto messages = open_messages(path, {MessageFormat::hex});
  if (change == 0) std::ofstream(path, std::ios::app) << line;
  if (change == 1) std::fstream(path) << '9';
  if (change == 2) std::filesystem::rename(folder.write("other", line), path);
  const auto changed = ContainsSubstring("changed while it was being read");
  CHECK_THAT(error_of([&] { read_all(*points); }), changed);
  CHECK_THAT(error_of([&] { read_all(*messages); }), changed);
  CHECK_THAT(error_of([&] { records->require_unchanged(); }), changed);
}

TEST_CASE("one raw uncompressed point is not read as two compressed ones") {
  require_group(Group::bn254_g1);
  const Data vector = vector_data("arkworks/bn254/vec_g1_uncompressed.bin");
  const Data compressed = vector_data("arkworks/bn254/vec_g1_compressed.bin");
  const PointFileOptions options{.group = Group::bn254_g1, .encoding = Encoding::arkworks};
  for (std::size_t i = 1; i < 47; ++i) {
    CHECK(read_points(vector.substr(8 + (64 * i), 64), Via::file, options).at(0).format.form ==
          Form::uncompressed);
    CHECK(read_points(compressed.substr(8 + (32 * i), 64), Via::file, options).at(0).format.form ==
          Form::compressed);
  }
}

TEST_CASE("scalars come as decimal, as short hex numbers and as JSON") {
  const Data expected = big(1, 32) + big(0, 32) + big(255, 32) + Data(32, '\xff');
  const Data most =
      "115792089237316195423570985008687907853269984665640564039457584007913129639935";
  for (const Data& text :
       {"1\n0\n255\n" + most, "# witness\r\n 1 \r\n0 # zero\r\n\r\n255\r\n" + most + "\r\n",
        "0x1\n0x0\n0XfF\n0x" + Data(64, 'f'), "[\n \"1\",\n 0, \"0xff\", \"" + most + "\"\n]\n",
        utf16("1\n0\n255\n" + most, true)}) {
    CHECK(scalars_in(text, {.group = Group::bn254_g1}) == Scalars{expected});
  }
  CHECK(scalars_in("258\n", {.encoding = ScalarEncoding::little_endian}) ==
        Scalars{little(258, 32), ScalarEncoding::little_endian});
  for (const Data& second : {Data("-1"), Data("1.5"), Data("1e5"), most.substr(0, 77) + "6"}) {
    CHECK_THAT(why_no_scalars("[1,\n\"" + second + "\"]", {FileFormat::decimal}),
               ContainsSubstring("line 2"));
    CHECK_THAT(why_no_scalars("1\n" + second), ContainsSubstring("line "));
  }
  CHECK_THAT(why_no_scalars("0x" + Data(63, '0') + "7\n0x123\n"), ContainsSubstring("line 2"));
}

TEST_CASE("64 digits with no letter are hex only if some are padded") {
  const Via via = GENERATE(Via::file, Via::pipe);
  Data lines;
  for (int i = 0; i < 1100; ++i) lines += "1" + Data(63, '0') + "\n";
  CHECK_THAT(why_no_scalars(lines, {}, via), ContainsSubstring("--scalar-format"));
  const Data hex = "\x10" + Data(31, '\0');
  CHECK(scalars_in(lines, {FileFormat::hex}, via).bytes.starts_with(hex));
  CHECK(scalars_in(lines + Data(64, '0'), {}, via).bytes.starts_with(hex));
  const Data decimal = scalars_in(lines + "7", {}, via).bytes;
  CHECK(hex_lines(decimal.substr(0, 32), 32) ==
        "0000000000026e4d30eccc3215dd8f3157d27e23acbdcfe68000000000000000\n");
}

TEST_CASE("scalars that only little-endian order keeps below r need --scalar-endian") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data suspect = "\xf0" + Data(30, '\x80') + "\x01";
  const Data filler(3000 * scalar_size, '\0');
  ScalarFileOptions options{.group = Group::bls12_381_g1, .range = Range{0, 1}};
  const Data twice = suspect + suspect;
  for (const Data& file : {filler + twice, hex_lines(twice, 32)}) {
    CHECK_THAT(why_no_scalars(file, options, via), ContainsSubstring("--scalar-endian"));
  }
  CHECK(why_no_scalars(filler + suspect, options, via) == "(no error)");
  CHECK(why_no_scalars(suspect + suspect + big(255, 32), options, via) == "(no error)");
  options.encoding = ScalarEncoding::big_endian;
  CHECK(scalars_in(suspect + suspect, options, via).bytes == suspect);
}

TEST_CASE("a witness starts with 1") {
  const Data values = little(1, 32) + little(5, 32);
  const Data file = witness_file(values);
  const Bytes bytes(file.begin(), file.end());
  formats::ByteStream memory("witness", bytes);
  const SecretBytes read = formats::read_witness(memory, Group::bn254_g1);
  CHECK(Data(read.begin(), read.end()) == values);
  for (const Data& first : {little(0, 32), little(257, 32), big(1, 32)}) {
    CHECK_THAT(why_no_scalars(witness_file(first + values), {.range = Range{1, {}}}),
               ContainsSubstring("does not start with 1"));
  }
}

TEST_CASE("with no format, messages are clean lines of UTF-8") {
  CHECK(messages_in("\xef\xbb\xbf\ncaf\xc3\xa9\r\n0x12\n\ta b\n") ==
        Messages{"", "caf\xc3\xa9", "0x12", "\ta b"});
  for (const Data& file :
       {"0x" + Data(64, 'a') + "\n", Data(64, 'a') + "\r\n" + Data(64, '1'), Data("ab\n\x9c\xff"),
        Data("a\0b", 3), Data("\xef\xbb\xbf\xef\xbb\xbfone"), Data("one\n\xef\xbb\xbftwo"),
        utf16("a", false), utf16("ab", true).substr(2), Data("one\n\n"), Data("one\r\n \r\n"),
        Data("one\rtwo"), "digest\n0x" + Data(64, 'a')}) {
    CAPTURE(file);
    CHECK_THAT(error_of([&] { messages_in(file); }), ContainsSubstring("--input"));
  }
}

TEST_CASE("raw messages are the whole file, or equal parts of it") {
  const Data file = Samples().noise(150000);
  CHECK((messages_in(file, {MessageFormat::raw}) == Messages{file}));
  CHECK((messages_in(file, {MessageFormat::raw, 75000}) ==
         Messages{file.substr(0, 75000), file.substr(75000)}));
  CHECK(messages_in("", {MessageFormat::raw}) == Messages{""});
  CHECK_THAT(error_of([&] { messages_in(file, {MessageFormat::raw, 32}); }),
             ContainsSubstring("not a multiple"));
  CHECK_THAT(error_of([&] { messages_in(file, {.message_size = 32}); }, ErrorKind::usage),
             ContainsSubstring("--input raw"));
}

}  // namespace
}  // namespace pointmill::test
