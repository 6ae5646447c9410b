// What the C API refuses, and how its structs of options grow.
#include <algorithm>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstddef>
#include <cstring>
#include <stdexcept>

#include "tests/c_api/calls.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::StartsWith;

/// Whether these are the enumeration's names, all of them, each under its constant.
template <class Enum>
void check_names(std::initializer_list<std::pair<std::uint32_t, std::string_view>> names,
                 std::uint32_t first = 0) {
  for (const auto& [constant, name] : names) {
    CHECK(to_string(static_cast<Enum>(constant - first)) == name);
  }
  CHECK(to_string(static_cast<Enum>(names.size())) == "unknown");
}

template <class Enum>
constexpr bool in_order(std::initializer_list<std::pair<std::uint32_t, Enum>> pairs) {
  return std::ranges::all_of(
      pairs, [](const auto& pair) { return static_cast<Enum>(pair.first) == pair.second; });
}

static_assert(POINTMILL_SCALAR_SIZE == scalar_size);
static_assert(in_order<Form>({{POINTMILL_FORM_COMPRESSED, Form::compressed},
                              {POINTMILL_FORM_UNCOMPRESSED, Form::uncompressed},
                              {POINTMILL_FORM_MIXED, Form::mixed}}));
static_assert(
    in_order<ScalarEncoding>({{POINTMILL_SCALARS_BIG_ENDIAN, ScalarEncoding::big_endian},
                              {POINTMILL_SCALARS_LITTLE_ENDIAN, ScalarEncoding::little_endian},
                              {POINTMILL_SCALARS_MONTGOMERY, ScalarEncoding::montgomery}}));
static_assert(in_order<Distribution>({{POINTMILL_DISTRIBUTION_UNIFORM, Distribution::uniform},
                                      {POINTMILL_DISTRIBUTION_ZERO_ONE_HEAVY,
                                       Distribution::zero_one_heavy},
                                      {POINTMILL_DISTRIBUTION_ALL_EQUAL, Distribution::all_equal},
                                      {POINTMILL_DISTRIBUTION_SMALL, Distribution::small}}));
static_assert(in_order<FileFormat>({{POINTMILL_FILE_AUTO, FileFormat::automatic},
                                    {POINTMILL_FILE_RAW, FileFormat::raw},
                                    {POINTMILL_FILE_HEX, FileFormat::hex},
                                    {POINTMILL_FILE_GNARK_SLICE, FileFormat::gnark_slice},
                                    {POINTMILL_FILE_GNARK_SRS, FileFormat::gnark_srs},
                                    {POINTMILL_FILE_ARKWORKS_VEC, FileFormat::arkworks_vec}}));
static_assert(in_order<JobStatus>({{POINTMILL_JOB_QUEUED, JobStatus::queued},
                                   {POINTMILL_JOB_RUNNING, JobStatus::running},
                                   {POINTMILL_JOB_SUCCEEDED, JobStatus::succeeded},
                                   {POINTMILL_JOB_FAILED, JobStatus::failed},
                                   {POINTMILL_JOB_CANCELLED, JobStatus::cancelled}}));

TEST_CASE("C: every enumerator has its constant") {
  check_names<Encoding>({{POINTMILL_ENCODING_STANDARD, "standard"},
                         {POINTMILL_ENCODING_ZCASH, "zcash"},
                         {POINTMILL_ENCODING_GNARK, "gnark"},
                         {POINTMILL_ENCODING_ARKWORKS, "arkworks"},
                         {POINTMILL_ENCODING_EVM, "evm"},
                         {POINTMILL_ENCODING_SNARKJS, "snarkjs"},
                         {POINTMILL_ENCODING_MONTGOMERY, "montgomery"},
                         {POINTMILL_ENCODING_MONTGOMERY_FLAGGED, "montgomery-flagged"},
                         {POINTMILL_ENCODING_SEC1, "sec1"},
                         {POINTMILL_ENCODING_NATIVE, "native"},
                         {POINTMILL_ENCODING_TERNARY_COMPRESSED, "ternary-compressed"},
                         {POINTMILL_ENCODING_PASTA, "pasta"}});
  check_names<Backend>({{POINTMILL_BACKEND_AUTO, "auto"},
                        {POINTMILL_BACKEND_CUDA, "cuda"},
                        {POINTMILL_BACKEND_CPU, "cpu"},
                        {POINTMILL_BACKEND_SCALAR, "scalar"},
                        {POINTMILL_BACKEND_IFMA, "ifma"},
                        {POINTMILL_BACKEND_AVX2, "avx2"}});
  check_names<Method>({{POINTMILL_METHOD_AUTO, "auto"},
                       {POINTMILL_METHOD_BUCKET, "bucket"},
                       {POINTMILL_METHOD_TATE, "tate"},
                       {POINTMILL_METHOD_EXACT, "exact"}});
  check_names<Reason>({{POINTMILL_REASON_BAD_ENCODING, "bad_encoding"},
                       {POINTMILL_REASON_NOT_ON_CURVE, "not_on_curve"},
                       {POINTMILL_REASON_NOT_IN_SUBGROUP, "not_in_subgroup"},
                       {POINTMILL_REASON_INFINITY, "infinity"},
                       {POINTMILL_REASON_NO_REPRESENTATIVE, "no_representative"},
                       {POINTMILL_REASON_DUPLICATE, "duplicate"},
                       {POINTMILL_REASON_BAD_SIGNATURE, "bad_signature"},
                       {POINTMILL_REASON_BAD_PROOF, "bad_proof"},
                       {POINTMILL_REASON_BAD_PUBLIC_INPUT, "bad_public_input"}});
  check_names<Check>({{POINTMILL_CHECK_POINTS, "points"},
                      {POINTMILL_CHECK_KNOWN_SECRET, "known_secret"},
                      {POINTMILL_CHECK_CONSISTENCY, "consistency"},
                      {POINTMILL_CHECK_POWERS, "powers"},
                      {POINTMILL_CHECK_LAGRANGE, "lagrange"},
                      {POINTMILL_CHECK_CONTRIBUTIONS, "contributions"},
                      {POINTMILL_CHECK_CIRCUIT, "circuit"}});
  check_names<Map>({{POINTMILL_MAP_STANDARD, "standard"},
                    {POINTMILL_MAP_SSWU, "sswu"},
                    {POINTMILL_MAP_SVDW, "svdw"},
                    {POINTMILL_MAP_SSWU_PAPER, "sswu-paper"},
                    {POINTMILL_MAP_SVDW_PAPER, "svdw-paper"},
                    {POINTMILL_MAP_CHECK, "check"},
                    {POINTMILL_MAP_ELLIGATOR2, "elligator2"},
                    {POINTMILL_MAP_SSWU_ARKWORKS, "sswu-arkworks"},
                    {POINTMILL_MAP_MAP2GROUP, "map2group"},
                    {POINTMILL_MAP_MAP3GROUP, "map3group"}});
  check_names<Construction>({{POINTMILL_CONSTRUCTION_DEFAULT, "ro"},
                             {POINTMILL_CONSTRUCTION_NONUNIFORM, "nu"},
                             {POINTMILL_CONSTRUCTION_ONE_TIME_PAD, "one-time-pad"}});
  check_names<Scheme>({{POINTMILL_SCHEME_SQUARED, "squared"},
                       {POINTMILL_SCHEME_ELLIGATOR2, "elligator2"},
                       {POINTMILL_SCHEME_SQUARED_CONSTANT_TIME, "squared-ct"},
                       {POINTMILL_SCHEME_ELLSWIFT, "ellswift"}},
                      1);
  check_names<ternary::Verdict>({{POINTMILL_VERDICT_VALID, "valid"},
                                 {POINTMILL_VERDICT_BAD_PUBLIC_KEY, "bad_public_key"},
                                 {POINTMILL_VERDICT_BAD_SIGNATURE, "bad_signature"},
                                 {POINTMILL_VERDICT_MISMATCH, "mismatch"}});
  CHECK(std::string(pointmill_verdict_name(256)) == "unknown");
  CHECK(std::string(pointmill_status_name(256)) == "unknown");
}

TEST_CASE("C: null pointers and impossible lengths are refused by name") {
  const auto owned = engine_on();
  pointmill_engine* const engine = owned.get();
  const Bytes point = reference().generate(g1_group, 1);
  const auto validate = [](pointmill_engine* on, const char* group, const void* data, size_t size) {
    return refusal<pointmill_report>(pointmill_validate, on, group, data, size, nullptr);
  };
  CHECK(validate(nullptr, g1, point.data(), 48) == "usage: engine is NULL");
  CHECK(validate(engine, nullptr, point.data(), 48) == "usage: group is NULL");
  CHECK(validate(engine, g1, nullptr, 48) == "usage: points is NULL, but its length is 48");
  CHECK_THAT(validate(engine, g1, point.data(), SIZE_MAX), StartsWith("usage: points has a len"));
  CHECK_THAT(validate(engine, g1, point.data(), 47), StartsWith("input: the points take 47 bytes"));
  CHECK_THAT(validate(engine, "bls", point.data(), 48), StartsWith("usage: unknown group 'bls'"));
  CHECK(made<pointmill_report>(pointmill_validate, engine, g1, nullptr, 0, nullptr)->count == 0);
  CHECK(pointmill_validate(engine, g1, point.data(), 48, nullptr, nullptr, nullptr) ==
        POINTMILL_ERROR_USAGE);

  const pointmill_bytes messages[] = {{"a", 1}, {nullptr, 2}};
  const auto hash = [&](const pointmill_bytes* list, size_t count, const char* dst, size_t size) {
    return refusal<pointmill_buffer>(pointmill_hash, engine, g1, list, count, dst, size, nullptr);
  };
  CHECK(hash(messages, 2, "d", 1) == "usage: message 1 is NULL, but its length is 2");
  CHECK(hash(nullptr, 2, "d", 1) == "usage: messages is NULL, but its length is 2");
  CHECK_THAT(hash(messages, SIZE_MAX / 8, "d", 1), StartsWith("usage: messages has a length"));
  CHECK_THAT(hash(messages, 1, nullptr, 0), StartsWith("usage: "));

  CHECK(refusal<pointmill_report>(pointmill_validate_file, engine, nullptr, nullptr, nullptr) ==
        "usage: path is NULL");
  CHECK_THAT(refusal<pointmill_report>(pointmill_validate_file, engine,
                                       ScratchFolder().path("missing").c_str(), nullptr, nullptr),
             StartsWith("input: "));
  CHECK(refusal<pointmill_buffer>(pointmill_msm_prepared, engine, nullptr, nullptr, 0, nullptr) ==
        "usage: bases is NULL");
  CHECK_THAT(refusal<pointmill_buffer>(pointmill_generate, engine, g1, UINT64_MAX, 0, 0, nullptr),
             StartsWith("memory: "));
  CHECK_THAT(refusal<pointmill_buffer>(pointmill_generate_scalars, g1, UINT64_MAX, 0, 0),
             StartsWith("memory: "));
}

TEST_CASE("C: getters and destructors take NULL") {
  const Free free;
  free(static_cast<pointmill_engine*>(nullptr));
  free(static_cast<pointmill_bases*>(nullptr));
  free(static_cast<pointmill_buffer*>(nullptr));
  free(static_cast<pointmill_error*>(nullptr));
  free(static_cast<pointmill_report*>(nullptr));
  free(static_cast<pointmill_system*>(nullptr));
  CHECK(pointmill_error_status(nullptr) == POINTMILL_OK);
  CHECK(pointmill_error_report(nullptr) == nullptr);
  CHECK(pointmill_buffer_data(nullptr) == nullptr);
  CHECK(pointmill_buffer_size(nullptr) == 0);
  CHECK(pointmill_engine_threads(nullptr) == 0);
  CHECK(pointmill_bases_count(nullptr) + pointmill_bases_memory_bytes(nullptr) == 0);
  CHECK(pointmill_bases_device(nullptr, 0) == -1);
  for (const char* text : {pointmill_error_message(nullptr), pointmill_engine_backend(nullptr),
                           pointmill_bases_group(nullptr), pointmill_bases_backend(nullptr)}) {
    CHECK(std::strlen(text) == 0);
  }
}

TEST_CASE("C: a value out of range is refused, and never wraps around to another") {
  const auto engine = engine_on();
  const Bytes point = reference().generate(g1_group, 1);
  const Bytes scalar(scalar_size);
  const pointmill_bytes message{"a", 1};
  constexpr std::uint32_t wraps = 256;
  constexpr std::size_t size = sizeof(pointmill_options);

  for (const pointmill_options& options :
       std::initializer_list<pointmill_options>{{.size = size, .input = {.encoding = wraps}},
                                                {.size = size, .input = {.form = wraps}},
                                                {.size = size, .input = {.stride = 1}},
                                                {.size = size, .output = {.encoding = wraps}},
                                                {.size = size, .method = wraps},
                                                {.size = size, .soundness_bits = 257},
                                                {.size = size, .scalar_encoding = wraps},
                                                {.size = size, .scalar_stride = 1},
                                                {.size = size, .window_bits = wraps},
                                                {.size = size, .batch = UINT64_MAX},
                                                {.size = size, .row_count = 1}}) {
    CHECK_THAT(refusal<pointmill_buffer>(pointmill_msm, engine.get(), g1, point.data(),
                                         point.size(), scalar.data(), scalar.size(), &options),
               StartsWith("usage: "));
  }
  for (const pointmill_options& options : std::initializer_list<pointmill_options>{
           {.size = size, .map = wraps}, {.size = size, .construction = wraps}}) {
    CHECK_THAT(
        refusal<pointmill_buffer>(pointmill_hash, engine.get(), g1, &message, 1, "d", 1, &options),
        StartsWith("usage: "));
  }
  const pointmill_options scheme{.size = size, .scheme = wraps + 1};
  CHECK(refusal<pointmill_buffer>(pointmill_decode, engine.get(), g1, nullptr, 0, &scheme) ==
        "usage: scheme is 257; its constants go from 0 to 4");
  const pointmill_engine_options backend{.size = sizeof backend, .backend = wraps};
  CHECK_THAT(refusal<pointmill_engine>(pointmill_engine_new, &backend), StartsWith("usage: back"));
  const pointmill_engine_options memory{.size = sizeof memory, .memory_limit = 1};
  const auto cramped = made<pointmill_engine>(pointmill_engine_new, &memory);
  CHECK_THAT(refusal<pointmill_buffer>(pointmill_generate, cramped.get(), g1, 1, 0, 0, nullptr),
             StartsWith("memory: "));
  const pointmill_file_options file{.size = sizeof file, .format = wraps};
  CHECK_THAT(refusal<pointmill_report>(pointmill_validate_file, engine.get(), "f", &file, nullptr),
             StartsWith("usage: format"));
  CHECK_THAT(refusal<pointmill_buffer>(pointmill_generate_scalars, g1, 1, 0, wraps),
             StartsWith("usage: distribution"));
}

TEST_CASE("C: options may be shorter or longer than this release's") {
  const auto engine = engine_on();
  const Bytes expected = reference().generate(g1_group, 1, {.output = {Encoding::evm}});
  const Bytes point = reference().generate(g1_group, 1);
  struct {
    pointmill_options known;
    std::uint64_t later;
  } options{{.output = {.encoding = POINTMILL_ENCODING_EVM}}, 0};
  const auto convert = [&](const void* given) {
    return bytes_from(pointmill_convert, engine.get(), g1, point.data(), point.size(),
                      static_cast<const pointmill_options*>(given));
  };
  const auto refused = [&] {
    return refusal<pointmill_buffer>(pointmill_convert, engine.get(), g1, point.data(),
                                     point.size(), &options.known);
  };

  SECTION("nothing past a shorter struct is read") {
    options.known.size = offsetof(pointmill_options, method);
    options.known.method = 99;
    CHECK(convert(&options) == expected);
    // For AddressSanitizer.
    Bytes exact(options.known.size);
    std::memcpy(exact.data(), &options, exact.size());
    CHECK(convert(exact.data()) == expected);
  }
  SECTION("a longer struct must leave its new members 0") {
    options.known.size = sizeof options;
    CHECK(convert(&options) == expected);
    options.later = 1;
    CHECK_THAT(refused(), StartsWith("usage: pointmill_options sets a member that"));
  }
  SECTION("a size that was never set is refused") {
    for (const std::size_t size : {std::size_t{0}, std::size_t{13}, std::size_t{1} << 40}) {
      options.known.size = size;
      CHECK_THAT(refused(), StartsWith("usage: pointmill_options.size is "));
    }
  }
}

TEST_CASE("C: an exception from a callback does not cross the boundary") {
  const auto engine = engine_on();
  const Bytes points = reference().generate(g1_group, 4, {.bad = 1});
  const auto validate = [&](auto on_invalid) {
    const pointmill_options options{.size = sizeof options, .on_invalid = on_invalid};
    return refusal<pointmill_report>(pointmill_validate, engine.get(), g1, points.data(),
                                     points.size(), &options);
  };
  CHECK(validate([](void*, const pointmill_invalid_point*, const char*) {
          throw std::logic_error("mine");
        }) == "internal: mine");
  struct Foreign {};
  CHECK(validate([](void*, const pointmill_invalid_point*, const char*) {
          throw Foreign{};  // NOLINT(bugprone-std-exception-baseclass)
        }) == "internal: an exception of unknown type");
}

}  // namespace
}  // namespace pointmill::test
