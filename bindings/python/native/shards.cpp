// What pointmill.distributed needs: shards that can be pickled, and scalars to go with them.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <new>

#include "inputs.hpp"
#include "module.hpp"
#include "options.hpp"
#include "results.hpp"
#include "watcher.hpp"

namespace pointmill::python {
namespace {

/// For one thread at a time.
class Cutter {
 public:
  Cutter(nb::handle path, bool single_section, const nb::dict& given)
      : path_(readable_path(path, "path")) {
    Keywords keywords("Cutter", given);
    PointFileOptions options = take_file_options(keywords);
    options.single_section = single_section;
    keywords.finish();
    without_gil([&] { shards_ = cut_into_shards(path_, options); });
  }

  [[nodiscard]] std::uint64_t size_hint() const { return shards_->size_hint().value_or(0); }

  std::optional<PlacedShard> next(std::size_t max_count) {
    std::optional<Shard> shard;
    without_gil([&] { shard = shards_->next(max_count); });
    if (!shard) return std::nullopt;
    return PlacedShard{path_, std::move(*shard)};
  }

 private:
  std::string path_;
  std::unique_ptr<Source<Shard>> shards_;
};

nb::tuple get_state(const PlacedShard& placed) {
  const Shard& shard = placed.shard;
  return nb::make_tuple(nb::bytes(placed.path.data(), placed.path.size()),
                        to_str(shard.section.name), to_str(to_string(shard.section.group)),
                        shard.section.infinity_allowed, to_str(to_string(shard.format.encoding)),
                        static_cast<int>(shard.format.form), shard.format.stride, shard.first_index,
                        shard.count, static_cast<int>(shard.storage), shard.offset,
                        shard.first_line, to_python(shard.bytes), shard.lines);
}

void set_state(PlacedShard& placed, const nb::tuple& state) {
  std::size_t position = 0;
  const auto next = [&]() -> nb::object { return nb::handle(state)[position++]; };
  const auto text = [&] { return bytes_or_text(next(), "a shard's field"); };
  const auto number = [&] { return nb::cast<std::uint64_t>(next()); };
  const auto bytes = [&] {
    const Buffer buffer(next(), "a shard's records");
    return Bytes(buffer.bytes().begin(), buffer.bytes().end());
  };
  new (&placed)
      PlacedShard{text(),
                  {.section = {text(), parse_group(text()), nb::cast<bool>(next())},
                   .format = {parse_encoding(text()), static_cast<Form>(number()), number()},
                   .first_index = number(),
                   .count = number(),
                   .storage = static_cast<ShardStorage>(number()),
                   .offset = number(),
                   .first_line = number(),
                   .bytes = bytes(),
                   .lines = nb::cast<std::vector<std::uint64_t>>(next())}};
}

/// The names of the checks beside "points" that apply to a file.
nb::list checks_of_file(nb::handle path, const nb::dict& given) {
  Keywords keywords("validate_file", given);
  const std::string file = readable_path(path, "path");
  const PointFileOptions options = take_file_options(keywords);
  std::vector<Check> checks;
  without_gil([&] { checks = structure_checks(*open_points(file, options)); });
  nb::list names;
  for (const Check check : checks) names.append(to_str(to_string(check)));
  return names;
}

bool can_seek(nb::handle source, const nb::dict& given) {
  Keywords keywords("msm", given);
  return ScalarInput(source, keywords).can_seek();
}

nb::tuple load_scalars(nb::handle source, const nb::dict& given) {
  Keywords keywords("msm", given);
  ScalarInput scalars(source, keywords);
  const Group group = take_group(keywords);
  ScalarOptions options;
  ByteView bytes;
  without_gil([&] { bytes = scalars.read(group, options); });
  return nb::make_tuple(to_python(bytes), to_str(scalar_endian_name(options.format.encoding)));
}

}  // namespace

void bind_shards(nb::module_& core) {
  nb::class_<PlacedShard>(core, "Shard", nb::is_final())
      .def("count", [](const PlacedShard& self) { return self.shard.count; })
      .def("group",
           [](const PlacedShard& self) { return to_str(to_string(self.shard.section.group)); })
      .def("__getstate__", get_state)
      .def("__setstate__", set_state);
  nb::class_<Cutter>(core, "Cutter", nb::is_final())
      .def(nb::init<nb::handle, bool, const nb::dict&>())
      .def("size_hint", &Cutter::size_hint)
      .def("next", &Cutter::next);
  core.def("structure_checks", checks_of_file);
  core.def("scalars_can_seek", can_seek, nb::arg().none(), nb::arg());
  core.def("load_scalars", load_scalars, nb::arg().none(), nb::arg());
}

}  // namespace pointmill::python
