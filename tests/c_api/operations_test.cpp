// Each operation of the C API gives what the C++ API gives, with every option passed through.
#include <algorithm>
#include <atomic>
#include <cmath>

#include "host/c_api/options.hpp"
#include "tests/c_api/calls.hpp"

extern "C" int hash_and_sum_in_c(unsigned char sum[48]);

namespace pointmill::test {
namespace {

/// Each record moved to its own `stride`, after one byte that puts them all off any alignment.
Bytes spread(const Bytes& records, std::size_t size, std::size_t stride) {
  Bytes spaced(1 + (records.size() / size * stride), 0xa5);
  for (std::size_t i = 0; i < records.size() / size; ++i) {
    std::copy_n(&records[i * size], size, &spaced[1 + (i * stride)]);
  }
  return spaced;
}

TEST_CASE("C: a program in C99 gets RFC 9380's hash") {
  require_group(g1_group);
  Bytes sum(48);
  REQUIRE(hash_and_sum_in_c(sum.data()) == POINTMILL_OK);
  CHECK(to_hex(sum) ==
        "83567bc5ef9c690c2ab2ecdf6a96ef1c139cc0b2f284dca0a9a7943388a49a3aee664ba5379a7655d3c68900be"
        "2f6903");
}

TEST_CASE("C: every group is described as in C++") {
  REQUIRE(pointmill_group_count() == groups().size());
  CHECK(pointmill_group_name(groups().size()) == nullptr);
  CHECK(pointmill_version() == version());
  for (std::size_t i = 0; i < groups().size(); ++i) {
    const GroupInfo& expected = groups()[i];
    const pointmill_group_info* got = nullptr;
    REQUIRE(pointmill_group_describe(pointmill_group_name(i), &got, nullptr) == POINTMILL_OK);
    CHECK(got->name == expected.name);
    CHECK(got->curve == expected.curve);
    CHECK(got->field_prime == expected.field_prime);
    CHECK(got->order == expected.order);
    CHECK(got->has_msm == expected.has_msm);
    CHECK(got->built == expected.built);
    CHECK(got->map_count == expected.maps.size());
    for (std::size_t k = 0; k < expected.encodings.size(); ++k) {
      const pointmill_point_format format{got->encodings[k], POINTMILL_FORM_UNCOMPRESSED};
      std::size_t size = 0;
      CHECK(pointmill_point_size(got->name, &format, &size, nullptr) == POINTMILL_OK);
      CHECK(size == point_size(expected.group, {expected.encodings[k], Form::uncompressed}));
    }
    for (std::size_t k = 0; k < expected.schemes.size(); ++k) {
      std::size_t size = 0;
      CHECK(pointmill_string_size(got->name, got->schemes[k], &size, nullptr) == POINTMILL_OK);
      CHECK(size == string_size(expected.group, expected.schemes[k]));
    }
  }
  const auto system = made<pointmill_system>(pointmill_system_describe);
  CHECK(system->cpu_backend == system_info().cpu_backend);
  CHECK(system->device_count == system_info().devices.size());
}

TEST_CASE("C: validation lists bad points, and other operations fail with the list", "[backends]") {
  for (const Backend backend : backends()) {
    const auto engine = engine_on(backend);
    const Bytes points = bytes_from(pointmill_generate, engine.get(), g1, 40, 7, 3, nullptr);
    REQUIRE(points == reference().generate(g1_group, 40, {.seed = 7, .bad = 3}));
    const Report expected = reference().validate(g1_group, points);

    const pointmill_options exact{.size = sizeof exact, .method = POINTMILL_METHOD_EXACT};
    const auto report = made<pointmill_report>(pointmill_validate, engine.get(), g1, points.data(),
                                               points.size(), &exact);
    check_same(*report, expected);
    CHECK(report->method == POINTMILL_METHOD_EXACT);
    CHECK(std::isinf(report->error_log2));
    CHECK(std::string(report->backend) == pointmill_engine_backend(engine.get()));

    const auto error = failure<pointmill_buffer>(pointmill_convert, engine.get(), g1, points.data(),
                                                 points.size(), nullptr);
    REQUIRE(pointmill_error_status(error.get()) == POINTMILL_ERROR_INVALID_POINTS);
    check_same(*pointmill_error_report(error.get()), expected);

    const pointmill_options vouched{.size = sizeof vouched, .vouched_unchecked = 1};
    CHECK(bytes_from(pointmill_convert, engine.get(), g1, points.data(), points.size(), &vouched) ==
          points);
  }
}

TEST_CASE("C: the options of validation arrive") {
  const auto engine = engine_on();
  Bytes infinity(48);
  infinity[0] = 0xc0;
  const pointmill_options options{
      .size = sizeof options, .soundness_bits = 40, .reject_infinity = 1};
  const auto report = made<pointmill_report>(pointmill_validate, engine.get(), g1, infinity.data(),
                                             infinity.size(), &options);
  CHECK(report->soundness_bits == 40);
  REQUIRE(report->listed_count == 1);
  CHECK(std::string(pointmill_reason_name(report->invalid[0].reason)) == "infinity");
}

TEST_CASE("C: an MSM takes Montgomery layouts with strides, at any alignment", "[backends]") {
  require_group(g1_group);
  constexpr std::size_t count = 16;
  const Bytes points = reference().generate(g1_group, count, {.output = {Encoding::montgomery}});
  Bytes scalars = generate_scalars(g1_group, count);
  for (std::size_t i = 0; i < count; ++i) scalars[(32 * i) + 31] = 0;  // Below r either way round.
  const Bytes expected = reference().msm(
      g1_group, points, scalars,
      {.format = {Encoding::montgomery},
       .sums = {.scalars = {.format = {ScalarEncoding::montgomery}, .bit_reverse = true},
                .output = {Encoding::evm},
                .batch = 2}});
  const Bytes spaced_points = spread(points, 96, 101);
  const Bytes spaced_scalars = spread(scalars, 32, 35);
  const pointmill_options options{
      .size = sizeof options,
      .input = {.encoding = POINTMILL_ENCODING_MONTGOMERY, .stride = 101},
      .output = {.encoding = POINTMILL_ENCODING_EVM},
      .scalar_encoding = POINTMILL_SCALARS_MONTGOMERY,
      .scalar_stride = 35,
      .bit_reverse = 1,
      .batch = 2};
  for (const Backend backend : backends()) {
    CHECK(bytes_from(pointmill_msm, engine_on(backend).get(), g1, &spaced_points[1], count * 101,
                     &spaced_scalars[1], count * 35, &options) == expected);
  }
}

TEST_CASE("C: prepared bases serve rows, and outlive their engine") {
  auto engine = engine_on();
  const Bytes points = reference().generate(g1_group, 30);
  const Bytes scalars =
      bytes_from(pointmill_generate_scalars, g1, 12, 5, POINTMILL_DISTRIBUTION_SMALL);
  REQUIRE(scalars == generate_scalars(g1_group, 12, 5, Distribution::small));
  const pointmill_msm_row rows[] = {{0, 4}, {20, 8}};
  const pointmill_options options{
      .size = sizeof options, .rows = rows, .row_count = 2, .precompute_bytes = 1 << 20};
  const auto bases = made<pointmill_bases>(pointmill_prepare, engine.get(), g1, points.data(),
                                           points.size(), &options);
  CHECK(bytes_from(pointmill_msm_prepared, engine.get(), bases.get(), scalars.data(),
                   scalars.size(), &options) ==
        reference().msm(g1_group, points, scalars, {.sums = {.rows = {{0, 4}, {20, 8}}}}));

  const Bytes too_large(30 * scalar_size, 0xff);
  const pointmill_options strict{.size = sizeof strict, .strict_scalars = 1};
  CHECK(refusal<pointmill_buffer>(pointmill_msm_prepared, engine.get(), bases.get(),
                                  too_large.data(), too_large.size(), &strict)
            .starts_with("input: "));

  engine.reset();
  CHECK(std::string(pointmill_bases_group(bases.get())) == g1);
  CHECK(pointmill_bases_count(bases.get()) == 30);
  CHECK(pointmill_bases_memory_bytes(bases.get()) ==
        reference().prepare(g1_group, points, {.precompute_bytes = 1 << 20}).memory_bytes());
  CHECK(pointmill_bases_backend(bases.get()) == system_info().cpu_backend);
  CHECK(pointmill_bases_shard_count(bases.get()) == 1);
  CHECK(pointmill_bases_device(bases.get(), 0) == -1);
  CHECK(refusal<pointmill_buffer>(pointmill_msm_prepared, engine_on().get(), bases.get(),
                                  scalars.data(), scalars.size(), &options)
            .starts_with("usage: "));
}

TEST_CASE("C: hash, map, encode and decode") {
  const auto engine = engine_on();
  const pointmill_bytes messages[] = {{"a\0b", 3}, {nullptr, 0}};
  const std::string_view views[] = {{"a\0b", 3}, ""};
  const pointmill_options options{.size = sizeof options,
                                  .map = POINTMILL_MAP_SVDW,
                                  .construction = POINTMILL_CONSTRUCTION_NONUNIFORM};
  const Bytes points =
      bytes_from(pointmill_hash, engine.get(), g1, messages, 2, "t\0g", 3, &options);
  CHECK(points ==
        reference().hash(
            g1_group, views,
            {.dst = {"t\0g", 3}, .construction = Construction::nonuniform, .map = Map::svdw}));

  const Bytes element(48, 1);
  CHECK(bytes_from(pointmill_map, engine.get(), g1, element.data(), element.size(), &options) ==
        reference().map(g1_group, element, {.map = Map::svdw}));

  const Bytes strings =
      bytes_from(pointmill_encode, engine.get(), g1, points.data(), points.size(), nullptr);
  CHECK(strings.size() == 2 * string_size(g1_group));
  CHECK(bytes_from(pointmill_decode, engine.get(), g1, strings.data(), strings.size(), nullptr) ==
        points);
}

TEST_CASE("C: keys take the group's default scheme, or the one named") {
  require_group(Group::curve25519);
  const auto engine = engine_on();
  for (const auto& [scheme, string] :
       {std::pair{POINTMILL_SCHEME_DEFAULT, 32U}, std::pair{POINTMILL_SCHEME_SQUARED, 64U}}) {
    pointmill_key_sizes sizes{};
    REQUIRE(pointmill_key_layout("curve25519", scheme, &sizes, nullptr) == POINTMILL_OK);
    CHECK(sizes.string == string);
    const pointmill_options options{.size = sizeof options, .scheme = scheme};
    CHECK(bytes_from(pointmill_keygen, engine.get(), "curve25519", 3, &options).size() ==
          3 * (sizes.secret_key + sizes.public_key + sizes.string));
  }
}

TEST_CASE("C: ternary signatures") {
  require_group(Group::ternary_79);
  const char* const group = "ternary-79";
  pointmill_signature_sizes sizes{};
  REQUIRE(pointmill_ternary_sizes(group, &sizes, nullptr) == POINTMILL_OK);
  const Bytes pair = bytes_from(pointmill_ternary_keygen, group);
  const ByteView secret = ByteView(pair).first(sizes.secret_key);
  const Bytes key = bytes_from(pointmill_ternary_public_key, group, secret.data(), secret.size());
  CHECK(std::ranges::equal(key, ByteView(pair).subspan(sizes.secret_key)));
  const Bytes signature =
      bytes_from(pointmill_ternary_sign, group, secret.data(), secret.size(), "m", 1, nullptr, 0);
  CHECK(signature == ternary::sign(Group::ternary_79, secret, Bytes{'m'}));

  const auto verify = [&](const char* message, std::size_t signature_size) {
    std::uint32_t verdict = POINTMILL_VERDICT_VALID;
    const pointmill_status status =
        pointmill_ternary_verify(group, key.data(), key.size(), message, 1, signature.data(),
                                 signature_size, nullptr, 0, &verdict, nullptr);
    return std::string(pointmill_status_name(status)) + ", " + pointmill_verdict_name(verdict);
  };
  CHECK(verify("m", sizes.signature) == "ok, valid");
  CHECK(verify("n", sizes.signature) == "ok, mismatch");
  CHECK(verify("m", 1) == "input, mismatch");
}

TEST_CASE("C: files are validated, converted, summed and prepared") {
  const auto engine = engine_on();
  const ScratchFolder folder;
  const Bytes points = reference().generate(g1_group, 20, {.output = {Encoding::arkworks}});
  const std::string path = folder.write("points", points);
  const Bytes part(points.begin() + (5 * 48), points.begin() + (15 * 48));
  const pointmill_file_options file{.size = sizeof file,
                                    .group = g1,
                                    .format = POINTMILL_FILE_RAW,
                                    .encoding = POINTMILL_ENCODING_ARKWORKS,
                                    .has_range_end = 1,
                                    .range_begin = 5,
                                    .range_end = 15};
  check_same(
      *made<pointmill_report>(pointmill_validate_file, engine.get(), path.c_str(), &file, nullptr),
      reference().validate(g1_group, part, {.format = {Encoding::arkworks}}));

  Bytes converted;
  const pointmill_sink append = [](void* all, const uint8_t* records, size_t size, size_t) {
    static_cast<Bytes*>(all)->insert(static_cast<Bytes*>(all)->end(), records, records + size);
    return true;
  };
  const auto convert = [&](pointmill_sink sink) {
    return pointmill_convert_file(engine.get(), path.c_str(), &file, nullptr, sink, &converted,
                                  nullptr);
  };
  CHECK(convert(append) == POINTMILL_OK);
  CHECK(converted == reference().convert(g1_group, part, {.format = {Encoding::arkworks}}));
  CHECK(convert([](void*, const uint8_t*, size_t, size_t) { return false; }) ==
        POINTMILL_ERROR_CANCELLED);
  CHECK(convert(nullptr) == POINTMILL_ERROR_USAGE);

  const Bytes scalars = generate_scalars(g1_group, 10);
  const Bytes sum = reference().msm(g1_group, converted, scalars);
  CHECK(bytes_from(pointmill_msm_file, engine.get(), path.c_str(), &file, scalars.data(),
                   scalars.size(), nullptr) == sum);
  const auto bases =
      made<pointmill_bases>(pointmill_prepare_file, engine.get(), path.c_str(), &file, nullptr);
  CHECK(bytes_from(pointmill_msm_prepared, engine.get(), bases.get(), scalars.data(),
                   scalars.size(), nullptr) == sum);
}

TEST_CASE("C: a container's sections are reported, and one can be picked") {
  require_group(Group::bls12_381_g2);
  const auto engine = engine_on();
  const std::string path = vector_path("c-kzg/trusted_setup.txt");
  const pointmill_file_options file{.size = sizeof file, .section = "g2_monomial"};
  const auto report =
      made<pointmill_report>(pointmill_validate_file, engine.get(), path.c_str(), &file, nullptr);
  REQUIRE(report->section_count == 1);
  CHECK(std::string(report->sections[0].name) == "g2_monomial");
  CHECK(std::string(report->sections[0].group) == "bls12-381-g2");
  CHECK(report->sections[0].count == 65);
  CHECK(!report->sections[0].infinity_allowed);
  CHECK(
      refusal<pointmill_bases>(pointmill_prepare_file, engine.get(), path.c_str(), nullptr, nullptr)
          .find("g1_lagrange") != std::string::npos);
}

struct Seen {
  std::uint64_t done = 0;
  std::vector<std::uint64_t> invalid;
  std::atomic<int> chunks = 0;
  std::string warning;
};

Seen& seen_by(void* user_data) { return *static_cast<Seen*>(user_data); }

TEST_CASE("C: callbacks get their user's data") {
  require_group(g1_group);
  Seen seen;
  const pointmill_engine_options watched{
      .size = sizeof watched,
      .backend = POINTMILL_BACKEND_CPU,
      .threads = 1,
      .user_data = &seen,
      .on_warning = [](void* data, const char* message) { seen_by(data).warning = message; },
      .on_trace =
          [](void* data, const pointmill_trace_event* event) {
            const bool is_chunk = std::string_view(event->activity) == "chunk";
            seen_by(data).chunks += is_chunk && event->start_ns <= event->end_ns;
          }};
  const auto engine = made<pointmill_engine>(pointmill_engine_new, &watched);
  CHECK(pointmill_engine_threads(engine.get()) == 1);
  const Bytes points = reference().generate(g1_group, 100, {.bad = 2});
  pointmill_options options{
      .size = sizeof options,
      .user_data = &seen,
      .on_progress = [](void* data, uint64_t done, uint64_t) { seen_by(data).done = done; },
      .on_invalid = [](void* data, const pointmill_invalid_point* point,
                       const char*) { seen_by(data).invalid.push_back(point->index); }};
  const auto report = made<pointmill_report>(pointmill_validate, engine.get(), g1, points.data(),
                                             points.size(), &options);
  CHECK(report->invalid_count == 2);
  CHECK(report->listed_count == 0);
  const Report expected = reference().validate(g1_group, points);
  CHECK(seen.invalid == std::vector{expected.invalid[0].index, expected.invalid[1].index});
  CHECK(seen.done == 100);
  CHECK(seen.chunks > 0);

  // Only a failing GPU makes the engine warn.
  c_api::engine_options(&watched).on_warning("gave up");
  CHECK(seen.warning == "gave up");

  options.should_stop = [](void*) { return true; };
  CHECK(refusal<pointmill_report>(pointmill_validate, engine.get(), g1, points.data(),
                                  points.size(), &options)
            .starts_with("cancelled: "));
}

}  // namespace
}  // namespace pointmill::test
