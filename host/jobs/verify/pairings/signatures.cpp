#include "host/jobs/verify/pairings/signatures.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "host/jobs/arguments.hpp"
#include "host/jobs/transfer.hpp"
#include "host/jobs/verify/pairings/checked_points.hpp"
#include "host/jobs/verify/pairings/signature_batch.hpp"
#include "kernels/api/pairing_steps.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

enum SignatureSection : std::uint8_t { of_keys, of_signatures };

/// Only an aggregate signature may be infinity: the sum of good ones can be.
std::vector<Section> signature_sections(const SignatureOptions& options, bool aggregate) {
  if (options.dst.empty()) {
    throw Error(ErrorKind::usage, "the domain separation tag (DST) is empty; RFC 9380 needs one");
  }
  return {{"keys", key_group, false}, {"signatures", signature_group, aggregate}};
}

scheduler::ItemCost signature_cost(std::size_t message_bytes) {
  return {.nanoseconds = item_nanoseconds.signature,
          .input_bytes = 320 + message_bytes,
          .resident_bytes = 4096 + (2 * message_bytes),
          .output_bytes = sizeof(InvalidPoint),
          .host_chunk = std::size_t{1} << 13,
          .cuda_chunk = std::size_t{1} << 19,
          .cuda_least_chunk = std::size_t{1} << 17,
          .least_for_vectors = &kernels::TargetInfo::least_signatures};
}

/// The caller's messages, copied a block at a time.
class ViewedMessages : public MessageSource {
 public:
  explicit ViewedMessages(std::span<const std::string_view> messages)
      : left_(messages), count_(messages.size()) {}

  std::optional<MessageBlock> next(std::size_t max_count) override {
    constexpr std::size_t enough_bytes = std::size_t{16} << 10;
    if (left_.empty()) return std::nullopt;
    MessageBlock block;
    for (; !left_.empty() && block.ends.size() < max_count && block.bytes.size() < enough_bytes;
         left_ = left_.subspan(1)) {
      block.bytes.insert(block.bytes.end(), left_.front().begin(), left_.front().end());
      block.ends.push_back(block.bytes.size());
    }
    return block;
  }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override { return count_; }

 private:
  std::span<const std::string_view> left_;
  std::size_t count_;
};

/// Reads three lists in step, and verifies each chunk by itself.
class SignatureJob {
  using MessageSlices = std::vector<scheduler::Slice<MessageBlock>>;

  struct Items {
    PointSlices keys;
    MessageSlices messages;
    PointSlices signatures;
    std::uint64_t position = 0;
  };

 public:
  SignatureJob(Context& context, PointQueue keys, MessageSource& messages, PointQueue signatures,
               const SignatureOptions& options)
      : context_(context),
        dst_(options.dst),
        checker_(context, options.checks, Membership::tested, signature_sections(options, false)),
        keys_(std::move(keys)),
        messages_(
            messages, [this](const MessageBlock& block) { return admit(block); },
            context.scheduler->look_ahead_bytes()),
        signatures_(std::move(signatures)) {}

  Report run() {
    require_list_of(keys_, key_group, "keys");
    require_list_of(signatures_, signature_group, "signatures");
    messages_.peek();
    extent_ = keys_.extent();
    const kernels::TargetId target = context_.scheduler->run(
        context_.plan(extent_, signature_cost(message_bytes_)), context_.listener,
        [this](const scheduler::ChunkSizer& sizer) { return next_task(sizer); });
    Report report = checker_.finish(target).report;
    report.count = dispatched_;
    return report;
  }

 private:
  static void require_list_of(PointQueue& queue, Group group, const std::string& what) {
    const PointBlock* const block = queue.peek();
    if (block == nullptr || block->section.group == group) return;
    throw Error(ErrorKind::input, queue.name() + ": " + what + " are points of " +
                                      std::string(to_string(group)) + ", and these are of " +
                                      std::string(to_string(block->section.group)));
  }

  scheduler::BlockSize admit(const MessageBlock& block) {
    if (!std::ranges::is_sorted(block.ends) ||
        (!block.ends.empty() && block.ends.back() > block.bytes.size())) {
      throw Error(ErrorKind::usage,
                  messages_.name() + ": a block's message ends do not ascend within its bytes");
    }
    // Chunks shrink at once when messages grow long, and grow back by steps.
    const std::size_t mean = block.bytes.size() / std::max<std::size_t>(block.ends.size(), 1);
    message_bytes_ = std::max(mean, message_bytes_ / 2);
    return {block.ends.size(), block.bytes.size()};
  }

  std::optional<scheduler::Task> next_task(const scheduler::ChunkSizer& sizer) {
    Items items{.position = dispatched_};
    std::size_t count = 0;
    std::size_t longest = 0;  // The largest mean among the chunk's blocks.
    const auto room = [&] {
      longest = std::max(longest, message_bytes_);
      const std::size_t wanted = sizer.chunk(signature_cost(longest), dispatched_);
      return wanted - std::min(wanted, count);
    };
    while (room() > 0 && messages_.peek(room()) != nullptr) {
      count += items.messages.emplace_back(messages_.take(room())).count;
    }
    items.keys = take_points(keys_, count);
    items.signatures = take_points(signatures_, count);
    dispatched_ += count;
    for (PointQueue* queue : {&keys_, &signatures_}) {
      const bool is_short = queue->exact_size().value_or(dispatched_) < dispatched_;
      if (is_short || (count == 0 && queue->has_more_than(dispatched_))) refuse_lengths();
    }
    if (count == 0) return std::nullopt;
    return scheduler::Task{
        .count = count,
        .cost = signature_cost(longest),
        .work = [this, items = std::move(items)](
                    kernels::Worker& worker,
                    const scheduler::ChunkPart& part) { return verify(worker, items, part); },
        .after = context_.progress(dispatched_, extent_)};
  }

  [[noreturn]] void refuse_lengths() {
    const auto length = [](auto& queue, std::string_view noun) {
      return counted(queue.count_to_end(), noun) +
             (queue.name() == "input" ? "" : " in " + queue.name());
    };
    throw Error(ErrorKind::input, "the lists differ in length: " + length(keys_, "key") + ", " +
                                      length(messages_, "message") + " and " +
                                      length(signatures_, "signature"));
  }

  /// On a worker.
  scheduler::Merge verify(kernels::Worker& worker, const Items& items,
                          const scheduler::ChunkPart& part) {
    const PointSlices signature_slices = part_of(items.signatures, part.first, part.count);
    const CheckedPoints keys =
        checker_.read(worker, of_keys, part_of(items.keys, part.first, part.count));
    const CheckedPoints signatures = checker_.read(worker, of_signatures, signature_slices);
    std::vector<std::string_view> messages;
    for (const auto& [block, first, count] : part_of(items.messages, part.first, part.count)) {
      const auto* const bytes = reinterpret_cast<const char*>(block->bytes.data());
      for (std::size_t i = first; i < first + count; ++i) {
        messages.emplace_back(bytes + (i == 0 ? 0 : block->ends[i - 1]), bytes + block->ends[i]);
      }
    }

    std::vector<InvalidPoint> invalid = keys.invalid;
    std::vector<bool> listed(part.count);
    for (const InvalidPoint& point : keys.invalid) listed[point.index] = true;
    for (const InvalidPoint& point : signatures.invalid) {
      if (!listed[point.index]) {
        invalid.push_back({point.index, point.reason, of_signatures, point.line});
      }
      listed[point.index] = true;
    }
    kernels::Indices wanted;
    for (std::uint32_t i = 0; i < part.count; ++i) {
      if (!listed[i]) wanted.push_back(i);
    }
    const SignatureVerdict verdict = find_bad_signatures(
        worker, {keys.points, messages, signatures.points, dst_}, std::move(wanted),
        checker_.next_soundness_bits(), context_.keys(), part.resident_bytes / 2);
    for (const std::uint32_t i : verdict.bad) {
      invalid.push_back({i, Reason::bad_signature, of_signatures, line_of(signature_slices, i)});
    }
    std::ranges::sort(invalid, {}, &InvalidPoint::index);
    for (InvalidPoint& point : invalid) point.index += items.position + part.first;
    return in_turn({checker_.count(of_keys, keys), checker_.count(of_signatures, signatures),
                    [this, invalid = std::move(invalid), error = verdict.error] {
                      checker_.add_error(error);
                      for (const InvalidPoint& point : invalid) checker_.list(point);
                    }});
  }

  Context& context_;
  std::string_view dst_;
  ListChecker checker_;
  PointQueue keys_;
  scheduler::BlockQueue<MessageBlock> messages_;
  PointQueue signatures_;
  std::size_t message_bytes_ = 0;  ///< Of a usual message.
  scheduler::Extent extent_;
  std::uint64_t dispatched_ = 0;
};

/// One signature against many keys. Each chunk of keys comes down to a few bytes, and those of all
/// chunks to the product of e(K, hash(m)).
class AggregateJob {
 public:
  /// `first` is the position of the keys.
  using Reduce =
      std::function<Bytes(kernels::Worker&, const kernels::Points& keys, std::uint64_t first)>;
  /// Nothing refuses the signature.
  using KeySide = std::function<std::optional<Bytes>(kernels::Worker&, ByteView reduced)>;

  AggregateJob(Context& context, ByteView keys, ByteView signature, const SignatureOptions& options)
      : context_(context),
        checker_(context, options.checks, Membership::tested, signature_sections(options, true)),
        keys_(queue_points(key_group, keys, options.key_format)),
        signature_(queue_points(signature_group, signature, options.signature_format)) {
    if (const std::uint64_t count = signature_.exact_size().value(); count != 1) {
      throw Error(ErrorKind::input, "an aggregate is one signature, not " + std::to_string(count));
    }
  }

  [[nodiscard]] std::uint64_t key_count() const { return keys_.exact_size().value(); }

  bool run(const scheduler::ItemCost& cost, const Reduce& reduce, const KeySide& key_side) {
    const std::uint64_t total = key_count();
    const PointSlices keys = take_points(keys_, total);
    const scheduler::JobPlan plan = context_.plan({total}, cost);
    bool valid = total != 0;
    Bytes reduced;
    run_ranges(context_, plan, cost, total,
               [&](kernels::Worker& worker, std::uint64_t first, std::size_t count) {
                 const CheckedPoints some =
                     checker_.read(worker, of_keys, part_of(keys, first, count));
                 Bytes bytes = some.invalid.empty() ? reduce(worker, some.points, first) : Bytes();
                 return scheduler::Merge([&, bytes = std::move(bytes)] {
                   valid = valid && !bytes.empty();
                   reduced.insert(reduced.end(), bytes.begin(), bytes.end());
                 });
               });
    if (!valid) return false;

    const PointSlices slices = take_points(signature_, 1);
    run_once(context_, plan, [&](kernels::Worker& worker) {
      const CheckedPoints signature = checker_.read(worker, of_signatures, slices);
      std::optional<Bytes> factors = key_side(worker, reduced);
      valid = signature.invalid.empty() && factors;
      if (!valid || !factors) return;
      auto& steps = worker.steps<kernels::PairingSteps>(key_group);
      const Bytes last = steps.write(
          steps.miller_loops(negated_generator(worker), signature.points, kernels::Indices{1}));
      factors->insert(factors->end(), last.begin(), last.end());
      const kernels::Indices all{static_cast<std::uint32_t>(factors->size() / last.size())};
      valid = steps.not_one(steps.products(steps.read(*factors), all)).empty();
    });
    return valid;
  }

 private:
  Context& context_;
  ListChecker checker_;
  PointQueue keys_;
  PointQueue signature_;
};

/// The product of e(K, hash(m)), as bytes.
Bytes pair_with_messages(kernels::Worker& worker, const kernels::Points& keys,
                         std::span<const std::string_view> messages, std::string_view dst) {
  auto& steps = worker.steps<kernels::PairingSteps>(key_group);
  const kernels::Indices all{static_cast<std::uint32_t>(keys.size())};
  return steps.write(steps.miller_loops(keys, hash_messages(worker, messages, dst), all));
}

/// In `transfer_format`.
Bytes sum_of_keys(kernels::Worker& worker, const kernels::Points& keys) {
  kernels::Indices all(keys.size());
  std::iota(all.begin(), all.end(), 0);
  return worker.point_steps(key_group).write(worker.sum_steps(key_group).sum(keys, all, all.size()),
                                             transfer_format(key_group));
}

}  // namespace

Report verify_signatures(Context& context, ByteView keys,
                         std::span<const std::string_view> messages, ByteView signatures,
                         const SignatureOptions& options) {
  ViewedMessages source(messages);
  return SignatureJob(context, queue_points(key_group, keys, options.key_format), source,
                      queue_points(signature_group, signatures, options.signature_format), options)
      .run();
}

Report verify_signatures(Context& context, PointSource& keys, MessageSource& messages,
                         PointSource& signatures, const SignatureOptions& options) {
  Report report = SignatureJob(context, queue_points(context, keys, Sections::one), messages,
                               queue_points(context, signatures, Sections::one), options)
                      .run();
  keys.require_unchanged();
  messages.require_unchanged();
  signatures.require_unchanged();
  return report;
}

bool verify_aggregate(Context& context, ByteView keys, std::span<const std::string_view> messages,
                      ByteView signature, const SignatureOptions& options) {
  AggregateJob job(context, keys, signature, options);
  if (job.key_count() != messages.size()) {
    throw Error(ErrorKind::input, "the lists differ in length: " + counted(job.key_count(), "key") +
                                      " and " + counted(messages.size(), "message"));
  }
  std::size_t bytes = 0;
  for (const std::string_view message : messages) bytes += message.size();
  return job.run(
      signature_cost(bytes / std::max<std::size_t>(messages.size(), 1)),
      [&](kernels::Worker& worker, const kernels::Points& some, std::uint64_t first) {
        return pair_with_messages(worker, some, messages.subspan(first, some.size()), options.dst);
      },
      [](kernels::Worker&, ByteView values) { return Bytes(values.begin(), values.end()); });
}

bool verify_fast_aggregate(Context& context, ByteView keys, std::string_view message,
                           ByteView signature, const SignatureOptions& options) {
  const scheduler::ItemCost cost{
      .nanoseconds = item_nanoseconds.decompress + item_nanoseconds.batch_test,
      .resident_bytes = 512,
      .host_chunk = std::size_t{1} << 17,
      .cuda_chunk = std::size_t{1} << 22,
      .cuda_least_chunk = std::size_t{1} << 20};
  return AggregateJob(context, keys, signature, options)
      .run(
          cost,
          [](kernels::Worker& worker, const kernels::Points& some, std::uint64_t) {
            return sum_of_keys(worker, some);
          },
          [&](kernels::Worker& worker, ByteView sums) -> std::optional<Bytes> {
            kernels::PointSteps& steps = worker.point_steps(key_group);
            const Bytes sum = sum_of_keys(worker, read_transferred(steps, key_group, sums));
            const kernels::Points key = steps.allocate(1);
            // Keys that cancel would make infinity a signature of any message.
            if (steps.read(sum, transfer_format(key_group), key).front() !=
                kernels::ReadStatus::finite) {
              return std::nullopt;
            }
            return pair_with_messages(worker, key, {&message, 1}, options.dst);
          });
}

}  // namespace pointmill::jobs
