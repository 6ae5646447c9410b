// The engine's operations.
#include <algorithm>
#include <array>

#include "inputs.hpp"
#include "module.hpp"
#include "options.hpp"
#include "pointmill/error.hpp"
#include "pointmill/suites.hpp"
#include "results.hpp"
#include "watcher.hpp"

namespace pointmill::python {
namespace {

using Sections = PointInput::Sections;

/// `Engine` returns the output of a buffer, and gives that of a source to a sink.
template <class Operation, class Options>
Bytes collect(const Operation& operation, const Options& options, Group group, ByteView points) {
  return operation(group, points, options);
}

template <class Operation, class Options>
Bytes collect(const Operation& operation, const Options& options, PointSource& points) {
  Bytes all;
  const Sink sink = [&](ByteView records, std::size_t) {
    all.insert(all.end(), records.begin(), records.end());
  };
  operation(points, sink, options);
  return all;
}

nb::object validate_input(PointInput points, Keywords& keywords) {
  const ValidateOptions options{.format = points.format(),
                                .checks = take_checks(keywords),
                                .structure = take_structure(keywords)};
  return to_python(run(keywords, [&](Engine& engine) {
    return points.read([&](auto&&... input) { return engine.validate(input..., options); });
  }));
}

nb::object validate(nb::handle points, const nb::dict& given) {
  Keywords keywords("validate", given);
  return validate_input(PointInput(points, keywords, Sections::any), keywords);
}

nb::object validate_file(nb::handle path, const nb::dict& given) {
  Keywords keywords("validate_file", given);
  return validate_input(PointInput::of_file(path, keywords), keywords);
}

nb::bytes convert_input(PointInput& points, const ConvertOptions& options, Keywords& keywords) {
  // A conversion can be so cheap that one more copy of its result would show.
  if (const std::optional<std::size_t> count = points.count(); count && !options.drop_invalid) {
    BytesInPlace converted(*count * point_size(points.group(), options.output));
    const SharedEngine shared(take_engine_options(keywords));
    Watcher(keywords).run(
        shared, [&](Engine& engine) { engine.convert(*points.open(), converted.sink(), options); });
    return converted.filled();
  }
  return to_python(run(keywords, [&](Engine& engine) {
    const auto operation = [&](auto&&... arguments) { return engine.convert(arguments...); };
    return points.read([&](auto&&... input) { return collect(operation, options, input...); });
  }));
}

/// The points, and a list of those that were dropped.
nb::tuple convert(nb::handle source, const nb::dict& given) {
  Keywords keywords("convert", given);
  PointInput points(source, keywords, Sections::one);
  ConvertOptions options{.format = points.format(),
                         .output = take_output(keywords),
                         .checks = take_checks(keywords),
                         .membership = take_membership(keywords),
                         .drop_invalid = keywords.flag("drop_invalid").value_or(false)};
  std::vector<InvalidPoint> dropped;
  std::string section;
  if (options.drop_invalid) {
    options.checks.on_invalid = [&](const InvalidPoint& point, const Section& within) {
      dropped.push_back(point);
      section = within.name;
    };
  }
  const nb::bytes converted = convert_input(points, options, keywords);
  nb::list listed;
  for (const InvalidPoint& point : dropped) listed.append(to_python(point, section));
  return nb::make_tuple(converted, listed);
}

nb::bytes encode(nb::handle source, const nb::dict& given) {
  Keywords keywords("encode", given);
  PointInput points(source, keywords, Sections::one);
  const EncodeOptions options{.format = points.format(),
                              .checks = take_checks(keywords),
                              .membership = take_membership(keywords),
                              .scheme = take_scheme(keywords)};
  return to_python(run(keywords, [&](Engine& engine) {
    const auto operation = [&](auto&&... arguments) { return engine.encode(arguments...); };
    return points.read([&](auto&&... input) { return collect(operation, options, input...); });
  }));
}

nb::bytes decode(nb::handle source, const nb::dict& given) {
  Keywords keywords("decode", given);
  const Buffer strings(source, "strings");
  const Group group = take_group(keywords);
  const DecodeOptions options{.output = take_sole_output(keywords),
                              .scheme = choose_scheme(group, strings.bytes().size(),
                                                      keywords.choice("scheme", parse_scheme))};
  return to_python(run(
      keywords, [&](Engine& engine) { return engine.decode(group, strings.bytes(), options); }));
}

nb::bytes hash_to_curve(nb::handle source, nb::handle dst, const nb::dict& given) {
  Keywords keywords("hash_to_curve", given);
  const std::string tag = bytes_or_text(dst, "dst");
  const Suite suite =
      choose_suite(tag, keywords.choice("group", parse_group),
                   keywords.choice("construction", parse_construction), take_map(keywords));
  const HashOptions options{.dst = tag,
                            .construction = suite.construction,
                            .output = take_sole_output(keywords),
                            .map = suite.map};
  const MessageInput messages(source);
  return to_python(run(keywords, [&](Engine& engine) {
    return engine.hash(suite.group, messages.views(), options);
  }));
}

nb::bytes map(nb::handle source, const nb::dict& given) {
  Keywords keywords("map", given);
  const Buffer elements(source, "elements");
  const Group group = take_group(keywords);
  const MapOptions options{.output = take_sole_output(keywords), .map = take_map(keywords)};
  return to_python(
      run(keywords, [&](Engine& engine) { return engine.map(group, elements.bytes(), options); }));
}

nb::bytes msm(nb::handle point_source, nb::handle scalar_source, const nb::dict& given) {
  Keywords keywords("msm", given);
  PointInput points(point_source, keywords, Sections::one);
  ScalarInput scalars(scalar_source, keywords);
  MsmOptions options{.format = points.format(),
                     .checks = take_checks(keywords),
                     .membership = take_membership(keywords),
                     .sums = take_sums(keywords)};
  return to_python(run(keywords, [&](Engine& engine) {
    return points.read([&](auto&&... input) {
      const ByteView bytes = scalars.read(points.group(), options.sums.scalars);
      return engine.msm(input..., bytes, options);
    });
  }));
}

struct Prepared {
  SharedEngine engine;
  Bases bases;
};

Prepared prepare(nb::handle source, const nb::dict& given) {
  Keywords keywords("prepare", given);
  PointInput points(source, keywords, Sections::one);
  const PrepareOptions options{.format = points.format(),
                               .checks = take_checks(keywords),
                               .membership = take_membership(keywords),
                               .precompute_bytes = keywords.byte_count("precompute")};
  const SharedEngine shared(take_engine_options(keywords));
  return {shared, run_on(shared, keywords, [&](Engine& engine) {
            return points.read([&](auto&&... input) { return engine.prepare(input..., options); });
          })};
}

nb::bytes prepared_msm(const Prepared& prepared, nb::handle source, const nb::dict& given) {
  Keywords keywords("Bases.msm", given);
  ScalarInput scalars(source, keywords);
  SumOptions options = take_sums(keywords);
  return to_python(run_on(prepared.engine, keywords, [&](Engine& engine) {
    const ByteView bytes = scalars.read(prepared.bases.group(), options.scalars);
    return engine.msm(prepared.bases, bytes, options);
  }));
}

Prepared prepare_blob_setup(nb::handle path, const nb::dict& given) {
  Keywords keywords("commit", given);
  const std::string file = readable_path(path, "setup");
  const SharedEngine shared(take_engine_options(keywords));
  return {shared, run_on(shared, keywords,
                         [&](Engine& engine) { return engine.prepare_blob_setup(file); })};
}

nb::bytes commit(const Prepared& setup, nb::handle source, const nb::dict& given) {
  Keywords keywords("commit", given);
  ScalarInput blobs = ScalarInput::of_blobs(source);
  return to_python(run_on(setup.engine, keywords, [&](Engine& engine) {
    ScalarOptions unused;
    return engine.commit(setup.bases, blobs.read(setup.bases.group(), unused));
  }));
}

nb::bytes ntt(nb::handle source, const nb::dict& given) {
  Keywords keywords("ntt", given);
  ScalarInput scalars(source, keywords);
  const Group group = take_group(keywords);
  NttOptions options{.inverse = keywords.flag("inverse").value_or(false),
                     .coset = keywords.scalar("coset"),
                     .generator = keywords.number("generator", std::uint64_t{0}),
                     .root = keywords.scalar("root"),
                     .batch = keywords.number("batch", NttOptions().batch)};
  return to_python(run(keywords, [&](Engine& engine) {
    ScalarOptions read;
    const ByteView bytes = scalars.read(group, read);
    options.encoding = read.format.encoding;
    options.strict = read.strict;
    Bytes values = engine.ntt(group, bytes, options);
    // A file, such as a .wtns, may have a byte order of its own.
    if (options.encoding == scalars.encoding()) return values;
    if (scalars.encoding() == ScalarEncoding::montgomery) {
      throw Error(ErrorKind::usage, "this file's scalars are not in Montgomery form");
    }
    for (auto at = values.begin(); at != values.end(); at += scalar_size)
      std::reverse(at, at + scalar_size);
    return values;
  }));
}

std::uint64_t take_count(Keywords& keywords, nb::handle count) {
  if (count.is_none()) refuse_type("count", "an int", count);
  return keywords.number("count", std::uint64_t{0});
}

nb::list keygen(const nb::dict& given) {
  Keywords keywords("keygen", given);
  const std::uint64_t count = take_count(keywords, given["count"]);
  const Group group = take_group(keywords);
  const KeygenOptions options{.scheme = keywords.choice("scheme", parse_scheme)};
  const SecretBytes records =
      run(keywords, [&](Engine& engine) { return engine.keygen(group, count, options); });

  const KeyLayout layout = key_layout(group, options.scheme);
  const nb::object pair_class = result_class("KeyPair");
  nb::list pairs;
  for (ByteView left = records; !left.empty(); left = left.subspan(layout.record_size())) {
    const ByteView record = left.first(layout.record_size());
    pairs.append(pair_class(to_python(record.first(layout.secret_size)),
                            to_python(record.subspan(layout.secret_size, layout.public_key_size)),
                            to_python(record.last(layout.string_size))));
  }
  return pairs;
}

nb::bytes generate(const nb::dict& given) {
  Keywords keywords("generate", given);
  const std::uint64_t count = take_count(keywords, given["count"]);
  const Group group = take_group(keywords);
  const GenerateOptions options{.seed = keywords.number("seed", std::uint64_t{0}),
                                .bad = keywords.number("bad", std::uint64_t{0}),
                                .output = take_sole_output(keywords)};
  return to_python(
      run(keywords, [&](Engine& engine) { return engine.generate(group, count, options); }));
}

Distribution parse_distribution(std::string_view name) {
  constexpr auto names =
      std::to_array<std::string_view>({"uniform", "zero-one-heavy", "all-equal", "small"});
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw Error(ErrorKind::usage, "unknown distribution '" + std::string(name) +
                                      "'; choose uniform, zero-one-heavy, all-equal or small");
  }
  return static_cast<Distribution>(found - names.begin());
}

nb::bytes make_scalars(const nb::dict& given) {
  Keywords keywords("generate_scalars", given);
  const std::uint64_t count = take_count(keywords, given["count"]);
  const Group group = take_group(keywords);
  const auto seed = keywords.number("seed", std::uint64_t{0});
  const Distribution distribution =
      keywords.choice("distribution", parse_distribution).value_or(Distribution::uniform);
  Bytes scalars;
  without_gil([&] { scalars = generate_scalars(group, count, seed, distribution); });
  return to_python(scalars);
}

}  // namespace

void bind_operations(nb::module_& core) {
  // None is let in, to be refused in our own words.
  const auto any = nb::arg().none();
  const nb::arg keywords;
  core.def("validate", validate, any, keywords);
  core.def("validate_file", validate_file, any, keywords);
  core.def("convert", convert, any, keywords);
  core.def("encode", encode, any, keywords);
  core.def("decode", decode, any, keywords);
  core.def("hash_to_curve", hash_to_curve, any, any, keywords);
  core.def("map", map, any, keywords);
  core.def("msm", msm, any, any, keywords);
  core.def("ntt", ntt, any, keywords);
  core.def("keygen", keygen);
  core.def("generate", generate);
  core.def("generate_scalars", make_scalars);

  nb::class_<Prepared>(core, "Prepared", nb::is_final())
      .def("group", [](const Prepared& self) { return to_str(to_string(self.bases.group())); })
      .def("size", [](const Prepared& self) { return self.bases.size(); })
      .def("memory_bytes", [](const Prepared& self) { return self.bases.memory_bytes(); })
      .def("backend", [](const Prepared& self) { return to_str(self.bases.backend()); })
      .def("msm", prepared_msm, any, keywords)
      .def("commit", commit, any, keywords);
  core.def("prepare_blob_setup", prepare_blob_setup, any, keywords);
  core.def("prepare", prepare, any, keywords);
}

}  // namespace pointmill::python
