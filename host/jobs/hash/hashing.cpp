#include "host/jobs/hash/hashing.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/scheduler/block_queue.hpp"
#include "host/types/hex.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::HashSteps;
using kernels::Points;
using scheduler::BlockQueue;
using scheduler::BlockSize;
using MessageViews = std::span<const std::string_view>;

/// What these jobs have in common: one point for each item, written to a sink.
struct Output {
  Context& context;
  Group group;
  const Sink& sink;
  PointFormat format;
};

/// How many of the `wanted` messages from `first` take at most `bytes` when packed. At least one.
std::size_t messages_within(MessageViews messages, std::size_t first, std::size_t wanted,
                            std::uint64_t bytes) {
  std::size_t count = 0;
  for (std::uint64_t taken = 0; count < wanted && first + count < messages.size(); ++count) {
    taken += messages[first + count].size() + sizeof(std::uint64_t);
    if (taken > bytes) break;
  }
  return std::max<std::size_t>(count, 1);
}

/// `to_points(steps, slice, position)` runs on a worker; `position` counts from the input's start.
/// `item_bytes` is the usual size of an item, which reading from the queue may change.
template <class Block, class ToPoints>
void write_points(const Output& output, BlockQueue<Block>& queue, const std::size_t& item_bytes,
                  const ToPoints& to_points) {
  require_sink(output.sink);
  const Group group = output.group;
  const PointFormat format = resolve_output(group, output.format);
  const auto cost = [&] {
    return scheduler::ItemCost{.nanoseconds = item_nanoseconds.hash * relative_cost(group),
                               .input_bytes = item_bytes,
                               .resident_bytes = item_bytes + (4 * transfer_format(group).stride),
                               .output_bytes = format.stride,
                               .host_chunk = std::size_t{1} << 12,
                               .cuda_chunk = std::size_t{1} << 20,
                               .cuda_least_chunk = std::size_t{1} << 18,
                               .least_for_vectors = kernels::least_points_of(group)};
  };
  Context& context = output.context;
  const scheduler::Extent extent = queue.extent();
  std::uint64_t dispatched = 0;
  const auto next = [&](const scheduler::ChunkSizer& sizer) -> std::optional<scheduler::Task> {
    std::size_t wanted = sizer.chunk(cost(), dispatched);
    const Block* const block = queue.peek(wanted);
    if (block == nullptr) return {};
    if constexpr (std::is_same_v<Block, MessageViews>) {
      // The plan has room for two copies of a chunk of usual messages, and long ones may crowd.
      wanted = messages_within(*block, dispatched, wanted,
                               2 * sizer.plan.largest_chunk(cost()) * item_bytes);
    }
    const scheduler::Slice<Block> chunk = queue.take(wanted);
    const std::uint64_t position = std::exchange(dispatched, dispatched + chunk.count);
    const auto work = [&, chunk, position](kernels::Worker& worker,
                                           const scheduler::ChunkPart& part) {
      const scheduler::Slice<Block> slice{chunk.block, chunk.first + part.first, part.count};
      const Points points = to_points(worker.hash_steps(group), slice, position + part.first);
      return deliver(output.sink, worker.point_steps(group).write(points, format), format.stride);
    };
    return scheduler::Task{chunk.count, cost(), work, context.progress(dispatched, extent)};
  };
  context.scheduler->run(context.plan(extent, cost()), context.listener, next);
}

std::string_view message_at(MessageViews messages, std::size_t index) { return messages[index]; }

ByteView message_at(const MessageBlock& messages, std::size_t index) {
  const std::uint64_t start = index == 0 ? 0 : messages.ends[index - 1];
  return ByteView(messages.bytes).subspan(start, messages.ends[index] - start);
}

template <class Block>
void hash_queue(const Output& output, BlockQueue<Block>& queue, const std::size_t& message_bytes,
                const HashOptions& options) {
  const Map map = require_map(output.group, options.map, options.construction);
  if (options.dst.empty()) {
    throw Error(ErrorKind::usage, "the domain separation tag (DST) is empty; RFC 9380 needs one");
  }
  const auto to_points = [&](HashSteps& steps, const scheduler::Slice<Block>& slice,
                             std::uint64_t) {
    if constexpr (std::is_same_v<Block, MessageBlock>) {
      if (slice.count == slice.block->ends.size()) {
        return steps.hash(*slice.block, options.dst, map, options.construction);
      }
    }
    MessageBlock packed;
    packed.ends.reserve(slice.count);
    std::size_t bytes = 0;
    for (std::size_t i = slice.first; i < slice.first + slice.count; ++i) {
      bytes += message_at(*slice.block, i).size();
    }
    packed.bytes.reserve(bytes);
    for (std::size_t i = slice.first; i < slice.first + slice.count; ++i) {
      const auto message = message_at(*slice.block, i);
      packed.bytes.insert(packed.bytes.end(), message.begin(), message.end());
      packed.ends.push_back(packed.bytes.size());
    }
    return steps.hash(packed, options.dst, map, options.construction);
  };
  write_points(output, queue, message_bytes, to_points);
}

BlockQueue<Records> queue_records(Context&, ByteView buffer, std::size_t size,
                                  std::string_view what) {
  return {whole_records(buffer, size, what), buffer.size() / size, "input"};
}

BlockQueue<Records> queue_records(Context& context, RecordSource& source, std::size_t size,
                                  std::string_view) {
  const auto admit = [name = source.name(), size](const Records& records) {
    require_consistent(records, size, name);
    return BlockSize{records.count, records.bytes.size()};
  };
  return {source, admit, context.scheduler->look_ahead_bytes()};
}

ByteView bytes_of(const scheduler::Slice<Records>& slice, std::size_t size) {
  return slice.block->bytes.subspan(slice.first * size, slice.count * size);
}

Map require_element_map(Group group, Map asked) {
  const Map map = require_map(group, asked);
  if (takes_field_element(group, map)) return map;
  std::string others;
  for (const Map each : info(group).maps) {
    if (takes_field_element(group, each)) {
      others.append(others.empty() ? "" : ", ").append(to_string(each));
    }
  }
  throw Error(ErrorKind::usage, "the map " + std::string(to_string(map)) +
                                    " hashes whole messages; for field " + "elements " +
                                    std::string(to_string(group)) + " has " +
                                    (others.empty() ? "none" : others));
}

template <class Input>
void map_input(const Output& output, Input& input, Map asked) {
  const Map map = require_element_map(output.group, asked);
  const GroupInfo& group = info(output.group);
  const Bytes prime = hex_constant(group.field_prime);
  const std::size_t size = group.element_size * group.degree;
  BlockQueue<Records> queue = queue_records(output.context, input, size, "field elements");

  const auto to_points = [&](HashSteps& steps, const scheduler::Slice<Records>& slice,
                             std::uint64_t position) {
    const ByteView elements = bytes_of(slice, size);
    for (std::size_t at = 0; at < elements.size(); at += prime.size()) {
      if (std::ranges::lexicographical_compare(elements.subspan(at, prime.size()), prime)) continue;
      const std::vector<std::uint64_t>& lines = slice.block->lines;
      const std::size_t index = at / size;
      throw Error(
          ErrorKind::input,
          queue.name() + ": element " + std::to_string(position + index) +
              (lines.empty() ? ""
                             : ", on line " + std::to_string(lines[slice.first + index]) + ",") +
              " is not below the prime of " + std::string(group.curve));
    }
    return steps.map(elements, map);
  };
  write_points(output, queue, size, to_points);
}

template <class Input>
void decode_input(const Output& output, Input& input, Scheme scheme) {
  const std::size_t size = require_scheme(output.group, scheme);
  BlockQueue<Records> queue = queue_records(output.context, input, size, "strings");
  write_points(output, queue, size,
               [&](HashSteps& steps, const scheduler::Slice<Records>& slice, std::uint64_t) {
                 return steps.decode(bytes_of(slice, size), scheme);
               });
}

}  // namespace

void hash(Context& context, Group group, MessageViews messages, const Sink& sink,
          const HashOptions& options) {
  std::uint64_t bytes = 0;
  for (const std::string_view message : messages) bytes += message.size() + sizeof(std::uint64_t);
  BlockQueue<MessageViews> queue(messages, messages.size(), "input");
  hash_queue({context, group, sink, options.output}, queue,
             bytes / std::max<std::size_t>(messages.size(), 1), options);
}

void hash(Context& context, Group group, MessageSource& messages, const Sink& sink,
          const HashOptions& options) {
  std::size_t message_bytes = 128;
  const auto admit = [&message_bytes, name = messages.name()](const MessageBlock& block) {
    const std::uint64_t end = block.ends.empty() ? 0 : block.ends.back();
    if (!std::ranges::is_sorted(block.ends) || end > block.bytes.size()) {
      throw Error(ErrorKind::usage,
                  name + ": a block's message ends do not ascend within its bytes");
    }
    // Chunks shrink at once when messages grow long, and grow back by steps.
    const std::size_t mean = block.bytes.size() / std::max<std::size_t>(block.ends.size(), 1);
    message_bytes = std::max(mean + sizeof(std::uint64_t), message_bytes / 2);
    return BlockSize{block.ends.size(), block.bytes.size()};
  };
  BlockQueue<MessageBlock> queue(messages, admit, context.scheduler->look_ahead_bytes());
  hash_queue({context, group, sink, options.output}, queue, message_bytes, options);
}

void map(Context& context, Group group, ByteView elements, const Sink& sink,
         const MapOptions& options) {
  map_input({context, group, sink, options.output}, elements, options.map);
}

void map(Context& context, Group group, RecordSource& elements, const Sink& sink,
         const MapOptions& options) {
  map_input({context, group, sink, options.output}, elements, options.map);
}

void decode(Context& context, Group group, ByteView strings, const Sink& sink,
            const DecodeOptions& options) {
  decode_input({context, group, sink, options.output}, strings, options.scheme);
}

void decode(Context& context, Group group, RecordSource& strings, const Sink& sink,
            const DecodeOptions& options) {
  decode_input({context, group, sink, options.output}, strings, options.scheme);
}

}  // namespace pointmill::jobs
