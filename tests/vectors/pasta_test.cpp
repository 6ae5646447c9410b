// Pallas and Vesta, against other libraries.
//
// pasta_answers.json was written by a program that called ark-pallas and ark-vesta 0.6.0 and 0.5.0,
// and pasta_curves 0.5.2. For each curve it has:
//
//   multiples       [k]G for k = 0 and for each parity and half of y: pasta_curves' `to_bytes`,
//                   arkworks' serialization, and the memory of its `Affine` in 0.6 (`montgomery`,
//                   also pasta_curves' with `repr-c`) and in 0.5 (`montgomery-flagged`)
//   sums            the sum of [base^i][i]G for i from 1 to n, on which both libraries agreed
//   base_in_memory  the scalar `base` as both keep it
//   accepted        whether each library reads x = 0 to 31, with the sign flag clear and then set
#include <algorithm>
#include <map>

#include "tests/vectors/common.hpp"
#include "tests/vectors/scalars.hpp"

namespace pointmill::test {
namespace {

constexpr std::uint64_t base = 0xfedcba9876543211;
constexpr std::size_t x_size = 32;

const std::vector pasta_groups{Group::pallas, Group::vesta};

const std::map<std::string, PointFormat> formats{
    {"pasta", {Encoding::pasta}},
    {"arkworks", {Encoding::arkworks}},
    {"arkworks-uncompressed", {Encoding::arkworks, Form::uncompressed}},
    {"montgomery", {Encoding::montgomery}},
    {"montgomery-flagged", {Encoding::montgomery_flagged}}};

Json answers(Group group) {
  return Json::parse(read_file(POINTMILL_PASTA_ANSWERS)).at(curve_key(group));
}

Bytes multiples(Group group, const std::string& format) {
  return column(answers(group).at("multiples"), format.c_str());
}

Bytes generator(Group group, const std::string& format = "pasta") {
  return hex_member(answers(group).at("multiples").at(1), format.c_str());
}

TEST_CASE("Pasta: multiples are read and written in every layout", "[backends]") {
  on_each_backend(pasta_groups, [](Engine& engine, Group group) {
    const Bytes standard = multiples(group, "pasta");
    for (const auto& [name, format] : formats) {
      CAPTURE(name);
      const Bytes records = multiples(group, name);
      check_records(engine.convert(group, standard, {.output = format}), records,
                    point_size(group, format));
      check_records(engine.convert(group, records, {.format = format}), standard, x_size);
    }

    // No library has `pasta` uncompressed: it is arkworks' coordinates without their flags.
    const Bytes flagged = multiples(group, "arkworks-uncompressed");
    Bytes coordinates;
    for (std::size_t at = 0; at < flagged.size(); at += (2 * x_size) + 1) {
      append(coordinates, ByteView(flagged).subspan(at, 2 * x_size));
    }
    check_records(engine.convert(group, standard, {.output = uncompressed}), coordinates,
                  2 * x_size);
    check_records(engine.convert(group, coordinates, {.format = uncompressed}), standard, x_size);
  });
}

TEST_CASE("Pasta: a small x is accepted exactly where the libraries accept it", "[backends]") {
  on_each_backend(pasta_groups, [](Engine& engine, Group group) {
    for (const std::string name : {"pasta", "arkworks"}) {
      const std::string expected = answers(group).at("accepted").at(name);
      const PointFormat format = formats.at(name);
      Bytes records;
      for (std::size_t i = 0; i < expected.size(); ++i) {
        Bytes record(point_size(group, format));
        record.front() = static_cast<std::uint8_t>(i / 2);
        record.back() = i % 2 == 0 ? 0 : 0x80;
        append(records, record);
      }
      std::string accepted(expected.size(), '1');
      for (const InvalidPoint& point : engine.validate(group, records, {format}).invalid) {
        CHECK(point.reason == Reason::not_on_curve);
        accepted.at(point.index) = '0';
      }
      CHECK(accepted == expected);
    }
  });
}

TEST_CASE("Pasta: a point has only one record", "[backends]") {
  on_each_backend(pasta_groups, [](Engine& engine, Group group) {
    const auto check_refused = [&](const PointFormat& format, Bytes record, std::size_t byte,
                                   std::uint8_t flipped) {
      CAPTURE(to_hex(record), byte, flipped);
      record.at(byte) ^= flipped;
      CHECK(engine.validate(group, record, {format}).invalid ==
            std::vector<InvalidPoint>{{0, Reason::bad_encoding}});
    };
    const auto check_generator = [&](const std::string& name, std::size_t byte,
                                     std::uint8_t flipped) {
      check_refused(formats.at(name), generator(group, name), byte, flipped);
    };
    // The generator's x is p - 1.
    check_generator("pasta", 0, 0x01);
    check_generator("arkworks", 0, 0x01);
    check_generator("arkworks", 31, 0x80);               // the sign where `pasta` has it
    check_generator("arkworks", 32, 0x01);               // a bit that is no flag
    check_generator("arkworks", 32, 0x40);               // infinity with an x
    check_generator("arkworks-uncompressed", 64, 0x80);  // the wrong sign
    check_refused(formats.at("arkworks"), Bytes(x_size + 1), 32, 0xc0);
    const Bytes both = engine.convert(group, generator(group), {.output = uncompressed});
    check_refused(uncompressed, both, 31, 0x80);
    check_refused(uncompressed, both, 63, 0x80);
  });
}

TEST_CASE("Pasta: MSMs give the libraries' sums", "[backends]") {
  on_each_backend(pasta_groups, [](Engine& engine, Group group) {
    const Json known = answers(group);
    constexpr ScalarFormat in_memory{ScalarEncoding::montgomery};
    CHECK(write_scalars(group, {scalar(base)}, in_memory) == hex_member(known, "base_in_memory"));

    const unsigned count = quick_extent() == Extent::sample ? 20 : 500;
    std::vector<Bytes> logs;
    std::vector<Bytes> powers;
    for (unsigned i = 1; i <= count; ++i) {
      logs.push_back(scalar(i));
      powers.push_back(i == 1 ? scalar(base) : product(group, powers.back(), scalar(base)));
    }
    const Bytes points =
        engine.msm(group, generator(group), write_scalars(group, logs), {.sums = {.batch = count}});
    const std::string sum = known.at("sums").at(std::to_string(count));
    CHECK(to_hex(engine.msm(group, points, write_scalars(group, powers))) == sum);

    const Bases bases = engine.prepare(group, points, {.precompute_bytes = 1 << 20});
    CHECK(to_hex(engine.msm(bases, write_scalars(group, powers, in_memory),
                            {.scalars = {.format = in_memory}})) == sum);
  });
}

}  // namespace
}  // namespace pointmill::test
