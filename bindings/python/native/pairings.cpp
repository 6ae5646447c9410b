// Pairing checks and BLS signatures.
#include <algorithm>

#include "inputs.hpp"
#include "module.hpp"
#include "pointmill/error.hpp"
#include "results.hpp"
#include "watcher.hpp"

namespace pointmill::python {
namespace {

/// Lets messages in memory go with points in files.
class ListedMessages final : public MessageSource {
 public:
  explicit ListedMessages(std::span<const std::string_view> messages) : left_(messages) {}

  std::optional<MessageBlock> next(std::size_t max_count) override {
    if (left_.empty()) return std::nullopt;
    MessageBlock block;
    for (const std::string_view message : left_.first(std::min(max_count, left_.size()))) {
      block.bytes.insert(block.bytes.end(), message.begin(), message.end());
      block.ends.push_back(block.bytes.size());
    }
    left_ = left_.subspan(block.ends.size());
    return block;
  }

 private:
  std::span<const std::string_view> left_;
};

PointInput::Layout take_layout(Keywords& keywords) {
  return {keywords.choice("encoding", parse_encoding).value_or(Encoding::standard),
          keywords.flag("uncompressed")};
}

/// What the three calls on signatures share.
struct Signed {
  Signed(nb::handle key_source, nb::handle signature_source, Keywords& keywords)
      : layout(take_layout(keywords)),
        keys(key_source, "keys", Group::bls12_381_g1, layout),
        signatures(signature_source, "signatures", Group::bls12_381_g2, layout),
        options{.key_format = keys.format(),
                .signature_format = signatures.format(),
                .checks = {.soundness_bits =
                               keywords.number("soundness_bits", Checks().soundness_bits)}} {
    if (const nb::object dst = keywords.object("dst"); !dst.is_none())
      options.dst = bytes_or_text(dst, "dst");
  }

  PointInput::Layout layout;
  PointInput keys;
  PointInput signatures;
  SignatureOptions options;
};

Group group_of_curve(Group either, unsigned degree) {
  for (const GroupInfo& group : groups()) {
    if (group.has_pairing && group.curve == info(either).curve && group.degree == degree)
      return group.group;
  }
  throw Error(ErrorKind::usage, std::string(to_string(either)) + " has no pairing");
}

nb::list check_pairings(nb::handle g1_source, nb::handle g2_source, const nb::dict& given) {
  Keywords keywords("check_pairings", given);
  const Group group = take_group(keywords);
  const PointInput::Layout layout = take_layout(keywords);
  const PointInput g1(g1_source, "g1", group_of_curve(group, 1), layout);
  const PointInput g2(g2_source, "g2", group_of_curve(group, 2), layout);
  const PairingOptions options{.g1_format = g1.format(),
                               .g2_format = g2.format(),
                               .checks = take_checks(keywords),
                               .membership = take_membership(keywords),
                               .lengths = keywords.numbers("lengths", UINT64_MAX)};
  const std::vector<bool> verdicts = run(keywords, [&](Engine& engine) {
    return engine.check_pairings(group, g1.buffer(), g2.buffer(), options);
  });
  nb::list all;
  for (const bool verdict : verdicts) all.append(verdict);
  return all;
}

nb::object verify_signatures(nb::handle keys, nb::handle messages, nb::handle signatures,
                             const nb::dict& given) {
  Keywords keywords("verify_signatures", given);
  Signed batch(keys, signatures, keywords);
  const std::string path = is_path(messages) ? readable_path(messages, "messages") : "";
  const MessageInput listed(path.empty() ? nb::borrow(messages) : nb::list());
  const bool has_file = is_path(keys) || is_path(messages) || is_path(signatures);
  return to_python(run(keywords, [&](Engine& engine) {
    if (!has_file) {
      return engine.verify_signatures(batch.keys.buffer(), listed.views(),
                                      batch.signatures.buffer(), batch.options);
    }
    const std::unique_ptr<MessageSource> source =
        path.empty() ? std::make_unique<ListedMessages>(listed.views())
                     : open_messages(path, {.format = MessageFormat::hex,
                                            .memory_limit = engine.memory_limit()});
    return engine.verify_signatures(*batch.keys.open(), *source, *batch.signatures.open(),
                                    batch.options);
  }));
}

bool verify_aggregate(nb::handle keys, nb::handle messages, nb::handle signature,
                      const nb::dict& given) {
  Keywords keywords("verify_aggregate", given);
  const Signed batch(keys, signature, keywords);
  const MessageInput listed(messages);
  return run(keywords, [&](Engine& engine) {
    return engine.verify_aggregate(batch.keys.buffer(), listed.views(), batch.signatures.buffer(),
                                   batch.options);
  });
}

bool verify_fast_aggregate(nb::handle keys, nb::handle message, nb::handle signature,
                           const nb::dict& given) {
  Keywords keywords("verify_fast_aggregate", given);
  const Signed batch(keys, signature, keywords);
  const std::string text = bytes_or_text(message, "message");
  return run(keywords, [&](Engine& engine) {
    return engine.verify_fast_aggregate(batch.keys.buffer(), text, batch.signatures.buffer(),
                                        batch.options);
  });
}

}  // namespace

void bind_pairings(nb::module_& core) {
  const auto any = nb::arg().none();
  const nb::arg keywords;
  core.def("check_pairings", check_pairings, any, any, keywords);
  core.def("verify_signatures", verify_signatures, any, any, any, keywords);
  core.def("verify_aggregate", verify_aggregate, any, any, any, keywords);
  core.def("verify_fast_aggregate", verify_fast_aggregate, any, any, any, keywords);
}

}  // namespace pointmill::python
