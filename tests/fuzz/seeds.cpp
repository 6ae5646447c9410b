// fuzz_seeds FOLDER: writes each fuzz target's first inputs into a folder of its name.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <utility>

#include "kernels/api/worker.hpp"
#include "tests/formats/prover_samples.hpp"
#include "tests/formats/samples.hpp"
#include "tests/fuzz/decoder_case.hpp"
#include "tests/fuzz/file_case.hpp"

namespace pointmill::test {
namespace {

class Corpus {
 public:
  explicit Corpus(std::filesystem::path folder) : folder_(std::move(folder)) {
    std::filesystem::create_directories(folder_);
  }

  template <class Case>
  void add(const Case& choice, const Data& content) {
    std::ofstream file(folder_ / ("seed-" + std::to_string(count_++)), std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.write(reinterpret_cast<const char*>(&choice), sizeof choice) << content << std::flush;
  }

  void add_file(FileCase choice, const Data& content) {
    choice.range_end = 1;
    choice.flags |= FileCase::sharded;
    add(choice, content);
  }

  /// With LF, with CRLF behind a byte order mark, and in UTF-16.
  void add_text(const FileCase& choice, const Data& text) {
    for (const Data& saved : {text, "\xef\xbb\xbf" + replaced(text, "\n", " \r\n"),
                              utf16(text, false), utf16(text, true)}) {
      add_file(choice, saved);
    }
  }

  /// A long file, on a pipe too, that has `unit` so many `times` between two parts.
  void add_long(FileCase choice, const Data& before, const Data& unit, std::uint16_t times,
                const Data& after = "") {
    choice.flags |= FileCase::piped;
    choice.stretch = FileCase::stretched;
    choice.place = static_cast<std::uint16_t>(before.size());
    choice.unit = static_cast<std::uint8_t>(unit.size());
    choice.times = times;
    add_file(choice, before + unit + after);
  }

  /// A snarkjs file that a chunk of `filler` makes long.
  void add_long_snarkjs(const FileCase& choice, std::string_view magic, Chunks chunks) {
    constexpr std::uint16_t times = 1024;
    const Data unit(64, 'f');
    const Data filler(times * unit.size(), 'f');
    chunks.insert(chunks.begin() + 2, {99, filler});
    const Data file = snarkjs_file(magic, chunks);
    const std::size_t start = file.find(filler);
    add_long(choice, file.substr(0, start), unit, times, file.substr(start + filler.size()));
  }

 private:
  std::filesystem::path folder_;
  unsigned count_ = 0;
};

std::uint8_t byte(auto value) { return static_cast<std::uint8_t>(value); }

FileCase points_of(Group group, FileFormat format = FileFormat::automatic) {
  return {.group = byte(byte(group) + 1), .format = byte(format)};
}

FileCase other(OtherFile kind) { return {.subject = byte(kind)}; }

/// Infinity, the generator and a multiple of it.
Data real_points(kernels::Worker& worker, Group group, const PointFormat& format) {
  kernels::PointSteps& steps = worker.point_steps(group);
  const Data integers = big(1, scalar_size) + big(0, scalar_size) + big(0xfeed, scalar_size);
  const kernels::Points points =
      steps.multiply(steps.gather(steps.generator(), kernels::Indices(3)),
                     Bytes(integers.begin(), integers.end()));
  const Bytes records = steps.write(points, resolve(group, format));
  return {records.begin(), records.end()};
}

void add_group(const GroupInfo& group, Samples& samples, Corpus& decoders, Corpus& files) {
  const auto worker = kernels::make_worker(kernels::TargetId::scalar);
  for (std::size_t layout = 0; layout < group.encodings.size(); ++layout) {
    for (const Form form : {Form::compressed, Form::uncompressed}) {
      const PointFormat format{group.encodings[layout], form};
      if (resolve(group.group, format).form != form) continue;
      const Data points = real_points(*worker, group.group, format);
      const std::size_t size = point_size(group.group, format);
      DecoderCase choice{.group = byte(group.group), .layout = byte(layout), .form = byte(form)};
      decoders.add(choice, points);
      decoders.add(choice, points.substr(0, size));
      choice.form = byte(Form::mixed);
      decoders.add(choice, points.substr(0, 2 * size));

      if (format.encoding != group.default_encoding && group.degree != 1) continue;
      FileCase list = points_of(group.group);
      list.encoding = byte(layout + 1);
      list.flags = form == Form::uncompressed ? FileCase::uncompressed : 0;
      files.add_file(list, form == Form::compressed ? points : hex_lines(points, size));
      if (format.encoding == Encoding::gnark) files.add_file(list, big(3, 4) + points);
      if (format.encoding == Encoding::arkworks) files.add_file(list, little(3, 8) + points);
    }
  }
  for (std::size_t layout = 0; layout < group.schemes.size(); ++layout) {
    const std::size_t size = string_size(group.group, group.schemes[layout]);
    for (const std::uint8_t kind : {DecoderCase::strings, DecoderCase::strings_and_back}) {
      for (const Data& string : {samples.noise(size), Data(size, '\0'), Data(size, '\xff')}) {
        decoders.add(DecoderCase{.group = byte(group.group), .kind = kind, .layout = byte(layout)},
                     string);
      }
    }
  }
}

void add_lists(Samples& samples, Corpus& files) {
  const Data point = samples.points(1);
  const Data mixed = samples.points(2) + samples.points(2, Form::uncompressed);
  files.add_text({}, hex_lines(samples.points(3), point.size(), "0x"));
  files.add_text(points_of(Group::p256),
                 "00\n" + hex_lines(samples.points(2, Form::compressed, Group::p256), 33) + "00");
  const Data key = hex_lines(point, point.size(), "", "");
  for (const std::uint8_t flags : {byte(0), byte(FileCase::column)}) {
    files.add_text({.flags = flags}, "Title;\n# note\nn;key\n1;\"" + key + "\";\"a\nb\"\n2;0x12\n");
    files.add_text({.flags = flags}, R"({"a": [], "data": [{"v": {"key": ")" + key + R"("}}, 1]})");
  }
  files.add_long({}, "n,key\n", "1," + key + "\n", 700);
  files.add_long({}, "[", '"' + key + "\",", 700, "null]");
  files.add_file({}, big(4, 4) + mixed);
  files.add_long({}, "", point, 1500);
  files.add_long({}, "", hex_lines(point, point.size()), 700);
  files.add_long({}, little(1500, 8), point, 1500);
  for (const FileFormat format : {FileFormat::automatic, FileFormat::gnark_slice}) {
    files.add_long({.format = byte(format)}, big(1504, 4) + mixed, point, 1500);
  }
}

void add_containers(Samples& samples, Corpus& files) {
  const Data members = R"({"a\u0062\n": [1.5e-3, -0, true, null, {"b": false}], )";
  files.add_text({}, samples.kzg_text(2, 1));
  Data deposit = R"([{"amount": 1, "network_name": "mainnet")";
  for (const auto& [name, size] : {std::pair{"pubkey", 48},
                                   {"withdrawal_credentials", 32},
                                   {"signature", 96},
                                   {"deposit_message_root", 32},
                                   {"deposit_data_root", 32},
                                   {"fork_version", 4}}) {
    deposit.append(",\n\"").append(name).append("\": \"").append(2 * size, 'a').append("\"");
  }
  files.add_text({}, deposit + "}]");
  files.add_text({}, members + samples.kzg_json(2, 1).substr(1));
  files.add_long({}, members, R"("note": "of no interest", )", 2600,
                 samples.kzg_json(1, 1).substr(1));
  files.add_long({}, "700\n1\n", hex_lines(samples.points(1), 48), 700,
                 hex_lines(samples.points(1, Form::compressed, Group::bls12_381_g2), 96));

  for (const auto& [magic, chunks] : {std::pair{"ptau", samples.ptau(0, false)},
                                      {"ptau", samples.ptau(1, true)},
                                      {"zkey", samples.groth16(3, 1, 2)},
                                      {"zkey", samples.plonk(1)},
                                      {"zkey", samples.fflonk(1)}}) {
    files.add_file({}, snarkjs_file(magic, chunks));
    files.add_long_snarkjs({}, magic, chunks);
  }
  for (const FileFormat format : {FileFormat::automatic, FileFormat::gnark_srs}) {
    const FileCase choice = points_of(Group::bn254_g1, format);
    const Data point = samples.points(1, Form::uncompressed, Group::bn254_g1);
    files.add_file(choice, samples.gnark_srs(3, Form::compressed));
    files.add_file(choice, samples.gnark_dump(3));
    files.add_long(choice, big(600, 4), point, 600,
                   samples.gnark_srs(0, Form::uncompressed).substr(4));
    const Data empty_dump = samples.gnark_dump(0);
    files.add_long(choice, empty_dump.substr(0, empty_dump.size() - 8) + little(600, 8), point,
                   600);
  }
}

void add_provers(Corpus& files) {
  for (const Group g1 : {Group::bn254_g1, Group::bls12_381_g1, Group::bls12_377_g1}) {
    if (!info(g1).built) continue;
    for (const ProverSample& sample : prover_samples(g1)) files.add_file({}, sample.data);
    for (const Form form : {Form::compressed, Form::uncompressed}) {
      const Data power = multiples(g1, {.form = form}, {3});
      files.add_long({}, multiples(g1, {.form = form}, {1}), power, 2100);
    }
  }
  for (const ProverSample& sample : snarkjs_json_samples()) files.add_text({}, sample.data);
  if (!info(Group::bn254_g2).built) return;
  const Data tau = multiples(Group::bn254_g2, {Encoding::evm}, {3});
  files.add_file({}, tau.substr(32, 32) + tau.substr(0, 32) + tau.substr(96) + tau.substr(64, 32));
}

void add_other_files(Samples& samples, Corpus& files) {
  const Data values = big(1, scalar_size) + samples.noise(3 * scalar_size);
  const Data line = hex_lines(values.substr(scalar_size, scalar_size), scalar_size);
  for (const OtherFile kind : {OtherFile::scalars, OtherFile::records}) {
    files.add_file(other(kind), values);
    files.add_text(other(kind), hex_lines(values, scalar_size, "0x"));
    files.add_long(other(kind), "", values, 600);
    files.add_long(other(kind), "", line, 1100);
  }
  files.add_file(other(OtherFile::circuit), circuit_file());
  FileCase scalars = other(OtherFile::scalars);
  files.add_text(scalars, "# values\n1\n0x1f\n" + Data(70, '9'));
  files.add_text(scalars, R"(["1", 22, "0x1f"])");
  files.add_text(other(OtherFile::clean_messages), "one\n\ncaf\xc3\xa9\n");
  files.add_file(other(OtherFile::raw_messages), values);
  files.add_text(scalars, hex_lines(values, 2 * scalar_size));
  files.add_long(scalars, "0x", line.substr(0, 2 * scalar_size), 1500, "\n" + line);
  scalars.group = points_of(Group::bn254_g1).group;
  scalars.flags = FileCase::strict;
  files.add_file(scalars, witness_file(little(1, scalar_size) + little(7, scalar_size)));
  const Data long_witness = witness_file(little(1, scalar_size) + Data(2100 * scalar_size, '\1'));
  files.add_long(scalars, long_witness.substr(0, long_witness.size() - (2100 * scalar_size)),
                 Data(scalar_size, '\1'), 2100);

  files.add_text(other(OtherFile::message_lines), "one\n\nt\rwo\nthree");
  files.add_long(other(OtherFile::message_lines), "first\n", "a long line ", 6000, "\r\nlast\n");
  files.add_text(other(OtherFile::hex_messages), "616263\n\n0x\n 4A 4 b\n");
  files.add_long(other(OtherFile::hex_messages), "00\n0x", "0123456789 abcdef", 4000, "\nff");
}

void write_seeds(const std::filesystem::path& folder) {
  Samples samples(std::mt19937_64{});
  Corpus decoders(folder / "decoders");
  Corpus point_files(folder / "point_files");
  Corpus other_files(folder / "other_files");
  for (const GroupInfo& group : groups()) {
    if (group.built) add_group(group, samples, decoders, point_files);
  }
  add_lists(samples, point_files);
  add_containers(samples, point_files);
  add_provers(point_files);
  add_other_files(samples, other_files);
}

}  // namespace
}  // namespace pointmill::test

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("name one folder");
  pointmill::test::write_seeds(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "fuzz_seeds: %s\n", error.what());
  return 2;
}
