#include "host/jobs/verify/pairings/signature_batch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "kernels/api/pairing_steps.hpp"

namespace pointmill::jobs {
namespace {

/// Items are put in an order of their own: first those whose message no other has, then the rest
/// with equal messages together. All indices below are in that order.
class SignatureSearch {
  using Indices = kernels::Indices;
  using Points = kernels::Points;

  /// Testing all the blocks costs about a tenth of testing the batch.
  static constexpr std::uint32_t block_size = 32;
  /// Longer coefficients could be equal modulo r.
  static constexpr unsigned longest_coefficient = 254;

 public:
  SignatureSearch(kernels::Worker& worker, const SignatureBatch& batch, Indices wanted,
                  std::size_t scratch_bytes)
      : worker_(worker),
        g1_(worker.point_steps(key_group)),
        g2_(worker.point_steps(signature_group)),
        pairing_(worker.steps<kernels::PairingSteps>(key_group)),
        scratch_bytes_(scratch_bytes),
        count_(static_cast<std::uint32_t>(wanted.size())),
        blocks_((count_ + block_size - 1) / block_size) {
    const auto message_of = [&](std::uint32_t item) { return batch.messages[item]; };
    std::ranges::stable_sort(wanted, {}, message_of);
    Indices repeated;
    for (std::size_t i = 0; i < count_; ++i) {
      const std::string_view message = message_of(wanted[i]);
      const bool is_shared = (i > 0 && message_of(wanted[i - 1]) == message) ||
                             (i + 1 < count_ && message_of(wanted[i + 1]) == message);
      (is_shared ? repeated : original_).push_back(wanted[i]);
    }
    unshared_ = static_cast<std::uint32_t>(original_.size());
    original_.insert(original_.end(), repeated.begin(), repeated.end());

    std::vector<std::string_view> distinct;
    for (const std::uint32_t item : original_) {
      if (distinct.empty() || distinct.back() != message_of(item)) {
        distinct.push_back(message_of(item));
      }
      hash_of_.push_back(static_cast<std::uint32_t>(distinct.size() - 1));
    }
    hashes_ = hash_messages(worker, distinct, batch.dst);
    keys_ = g1_.gather(batch.keys, original_);
    signatures_ = g2_.gather(batch.signatures, original_);
  }

  SignatureVerdict run(unsigned soundness_bits, const kernels::Key& key) {
    const unsigned bits = soundness_bits + std::bit_width(blocks_);
    if (count_ <= 2 || bits > longest_coefficient) {
      Indices all(count_);
      std::iota(all.begin(), all.end(), 0);
      return {test_each(all)};
    }
    draw_coefficients(key, bits);
    const double error = std::ldexp(blocks_ + 1.0, -static_cast<int>(bits));
    const Bytes key_sides = pairing_.write(key_sides_of_blocks());
    if (failing_sets(key_sides, {{0, count_}}).empty()) return {{}, error};

    std::vector<kernels::Row> blocks;
    for (std::uint32_t first = 0; first < count_; first += block_size) {
      blocks.push_back({first, std::min(block_size, count_ - first)});
    }
    Indices suspects;
    for (const std::uint32_t block : failing_sets(key_sides, blocks)) {
      for (std::uint32_t i = 0; i < blocks[block].count; ++i) {
        suspects.push_back(blocks[block].first_point + i);
      }
    }
    return {test_each(suspects), error};
  }

 private:
  void draw_coefficients(const kernels::Key& key, unsigned bits) {
    coefficients_.resize(count_ * scalar_size);
    kernels::fill_from_key(key, 0, coefficients_);
    const std::size_t top = scalar_size - 1 - (bits / 8);
    for (std::size_t at = 0; at < coefficients_.size(); at += scalar_size) {
      std::fill_n(&coefficients_[at], top, 0);
      coefficients_[at + top] &= static_cast<std::uint8_t>((1U << (bits % 8)) - 1);
    }
  }

  /// Each row's points times their coefficients. The rows are consecutive, and end with the last.
  Points weighted_sums(Group group, const Points& points, const std::vector<kernels::Row>& rows) {
    kernels::SumSteps& steps = worker_.sum_steps(group);
    const std::size_t first = rows.front().first_point;
    const kernels::ScalarView scalars{.data = &coefficients_[first * scalar_size],
                                      .count = count_ - first,
                                      .format = {.stride = scalar_size}};
    return steps.msm(steps.precompute(points, 1), scalars, rows, {.memory_bytes = scratch_bytes_})
        .sums;
  }

  /// For each block, the product of e(rho K, hash(m)). Its keys of one message share a loop.
  kernels::PairingValues key_sides_of_blocks() {
    std::vector<kernels::Row> shared;
    Indices hash_of_pair;
    Indices ends(blocks_);
    for (std::uint32_t i = 0; i < count_; ++i) {
      if (i % block_size == 0 || hash_of_[i] != hash_of_[i - 1]) {
        hash_of_pair.push_back(hash_of_[i]);
        if (i >= unshared_) shared.push_back({i, 0});
      }
      if (i >= unshared_) ++shared.back().count;
      ends[i / block_size] = static_cast<std::uint32_t>(hash_of_pair.size());
    }
    Points weighted = g1_.multiply(keys_.slice(0, unshared_),
                                   ByteView(coefficients_).first(unshared_ * scalar_size));
    if (!shared.empty()) {
      weighted = joined_points(g1_, weighted, weighted_sums(key_group, keys_, shared));
    }
    return pairing_.miller_loops(weighted, g2_.gather(hashes_, hash_of_pair), ends);
  }

  /// Of sets that have equally many whole blocks, and together all of them.
  Indices failing_sets(ByteView key_sides, const std::vector<kernels::Row>& sets) {
    Indices ends(sets.size());
    std::iota(ends.begin(), ends.end(), 1);
    const Bytes signature_sides = pairing_.write(
        pairing_.miller_loops(g1_.gather(minus_generator_, Indices(sets.size(), 0)),
                              weighted_sums(signature_group, signatures_, sets), ends));
    const std::size_t value_size = key_sides.size() / blocks_;
    const std::size_t share = key_sides.size() / sets.size();
    Bytes factors;
    for (std::size_t k = 0; k < sets.size(); ++k) {
      for (const ByteView side : {key_sides.subspan(k * share, share),
                                  ByteView(signature_sides).subspan(k * value_size, value_size)}) {
        factors.insert(factors.end(), side.begin(), side.end());
      }
      ends[k] = static_cast<std::uint32_t>(factors.size() / value_size);
    }
    return pairing_.not_one(pairing_.products(pairing_.read(factors), ends));
  }

  /// The bad ones, by their indices in the batch.
  Indices test_each(const Indices& suspects) {
    Indices left;
    Indices right;
    Indices ends;
    for (const std::uint32_t i : suspects) {
      left.insert(left.end(), {i, count_});
      right.insert(right.end(), {count_ + hash_of_[i], i});
      ends.push_back(static_cast<std::uint32_t>(left.size()));
    }
    const Points g1 = g1_.gather(joined_points(g1_, keys_, minus_generator_), left);
    const Points g2 = g2_.gather(joined_points(g2_, signatures_, hashes_), right);
    Indices bad = pairing_.failing_products(g1, g2, ends);
    for (std::uint32_t& index : bad) index = original_[suspects[index]];
    std::ranges::sort(bad);
    return bad;
  }

  kernels::Worker& worker_;
  kernels::PointSteps& g1_;
  kernels::PointSteps& g2_;
  kernels::PairingSteps& pairing_;
  std::size_t scratch_bytes_;
  std::uint32_t count_;
  std::uint32_t blocks_;
  std::uint32_t unshared_ = 0;  ///< How many items have a message of their own.
  Indices original_;            ///< Each item's index in the batch.
  Indices hash_of_;             ///< Each item's index in `hashes_`.
  Points keys_;
  Points hashes_;
  Points signatures_;
  Points minus_generator_ = negated_generator(worker_);
  Bytes coefficients_;
};

}  // namespace

SignatureVerdict find_bad_signatures(kernels::Worker& worker, const SignatureBatch& batch,
                                     kernels::Indices wanted, unsigned soundness_bits,
                                     const kernels::Key& key, std::size_t scratch_bytes) {
  if (wanted.empty()) return {};
  return SignatureSearch(worker, batch, std::move(wanted), scratch_bytes).run(soundness_bits, key);
}

kernels::Points hash_messages(kernels::Worker& worker, std::span<const std::string_view> messages,
                              std::string_view dst) {
  MessageBlock block;
  for (const std::string_view message : messages) {
    block.bytes.insert(block.bytes.end(), message.begin(), message.end());
    block.ends.push_back(block.bytes.size());
  }
  return worker.hash_steps(signature_group)
      .hash(block, dst, Map::sswu, Construction::random_oracle);
}

kernels::Points negated_generator(kernels::Worker& worker) {
  constexpr std::uint8_t sign_flag = 0x20;
  kernels::PointSteps& steps = worker.point_steps(key_group);
  const PointFormat format = compressed_format(key_group);
  Bytes record = steps.write(steps.generator(), format);
  record[0] ^= sign_flag;
  kernels::Points point = steps.allocate(1);
  steps.read(record, format, point);
  return point;
}

kernels::Points joined_points(kernels::PointSteps& steps, const kernels::Points& first,
                              const kernels::Points& second) {
  if (first.size() == 0) return second;
  kernels::Points both = steps.allocate(first.size() + second.size());
  steps.copy(first, both.slice(0, first.size()));
  steps.copy(second, both.slice(first.size(), second.size()));
  return both;
}

}  // namespace pointmill::jobs
