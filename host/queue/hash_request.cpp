// Hashing requests: many become one list of messages.
#include <string_view>

#include "host/queue/request.hpp"

namespace pointmill::queue {
namespace {

class HashRequest final : public Request {
 public:
  HashRequest(Group group, std::vector<std::string> messages, HashOptions options)
      : group_(group), messages_(std::move(messages)), options_(std::move(options)) {
    items = messages_.size();
    for (const std::string& message : messages_) bytes += message.size();
    // Any message can be hashed, and wrong options would fail each request alone too.
    mergeable = items != 0;
  }

  std::any run(Engine& engine) override {
    const std::vector<std::string_view> views(messages_.begin(), messages_.end());
    return boxed(engine.hash(group_, views, options_));
  }

  [[nodiscard]] bool is_like(const Request& other) const override {
    const auto* alike = dynamic_cast<const HashRequest*>(&other);
    return alike != nullptr && alike->group_ == group_ && alike->options_.dst == options_.dst &&
           alike->options_.construction == options_.construction &&
           alike->options_.output == options_.output && alike->options_.map == options_.map;
  }

  void run_merged(Engine& engine, std::span<Request* const> requests) const override {
    std::vector<std::string_view> views;
    for (const Request* request : requests) {
      const auto& own = static_cast<const HashRequest*>(request)->messages_;
      views.insert(views.end(), own.begin(), own.end());
    }
    share_out(engine.hash(group_, views, options_), requests,
              [](const Request& request) { return request.items; });
  }

 private:
  Group group_;
  std::vector<std::string> messages_;
  HashOptions options_;
};

}  // namespace

std::unique_ptr<Request> hash_request(Group group, std::vector<std::string> messages,
                                      const HashOptions& options) {
  return std::make_unique<HashRequest>(group, std::move(messages), options);
}

}  // namespace pointmill::queue
