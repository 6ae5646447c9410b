#include "host/cli/bench/sample_inputs.hpp"

#include <algorithm>
#include <set>

namespace pointmill::cli {

std::vector<std::uint64_t> spread(std::uint64_t count, std::uint64_t most) {
  std::set<std::uint64_t> indices;
  for (std::uint64_t i = 0; i < most; ++i) indices.insert(i * (count - 1) / (most - 1));
  return {indices.begin(), indices.end()};
}

Bytes make_elements(Group group, std::size_t count) {
  const std::size_t size = info(group).element_size;
  const std::size_t total = count * info(group).degree * size;
  Bytes elements = generate_scalars(Group::bls12_381_g1, (total / scalar_size) + 1);
  elements.resize(total);
  // Two leading zeros keep an element below p.
  for (std::size_t at = 0; at < total; at += size) elements[at] = elements[at + 1] = 0;
  return elements;
}

Messages::Messages(std::size_t count) : bytes_(generate_scalars(Group::bls12_381_g1, count)) {
  const std::string_view all(reinterpret_cast<const char*>(bytes_.data()), bytes_.size());
  views_.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    views_.push_back(all.substr(i * scalar_size, scalar_size));
}

std::vector<std::uint64_t> plant_bad_points(Engine& engine, Group group, const PointFormat& format,
                                            Bytes& points) {
  const std::size_t size = point_size(group, format);
  auto indices = spread(points.size() / size, 3);
  const Bytes bad =
      engine.generate(group, indices.size(), {.bad = indices.size(), .output = format});
  for (std::size_t i = 0; i < indices.size(); ++i) {
    std::ranges::copy(record(bad, size, i), &points[indices[i] * size]);
  }
  return indices;
}

}  // namespace pointmill::cli
