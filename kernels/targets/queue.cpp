#include "kernels/targets/queue.hpp"

#include <cstring>

#include "pointmill/trace.hpp"

namespace pointmill::kernels {

std::string_view kernel_name(std::string_view signature) {
  constexpr std::string_view parameter = "Task = ";
  const std::size_t at = signature.find(parameter);
  if (at == std::string_view::npos) return signature;
  std::string_view name = signature.substr(at + parameter.size());
  name = name.substr(0, name.find_first_of("<;,]"));
  name.remove_prefix(name.rfind(':') + 1);
  if (name.ends_with("Task")) name.remove_suffix(std::string_view("Task").size());
  return name;
}

Fill copy_from(const void* host) {
  return [host](std::size_t offset, std::span<std::uint8_t> out) {
    std::memcpy(out.data(), static_cast<const std::byte*>(host) + offset, out.size());
  };
}

Fill from_offset(const Fill& fill, std::size_t start) {
  return [&fill, start](std::size_t offset, std::span<std::uint8_t> out) {
    fill(start + offset, out);
  };
}

Queue::Queue() : kernel_(std::make_unique<TraceEvent>()) {}
Queue::~Queue() = default;

Memory Queue::upload(const Fill& fill, std::size_t bytes) {
  Memory memory = allocate(bytes);
  fill(0, {reinterpret_cast<std::uint8_t*>(memory.get()), bytes});
  return memory;
}

std::size_t Queue::upload_bytes() const { return std::size_t{512} << 10; }

RaisedFlags Queue::raised(const std::uint8_t* flags, std::size_t count, std::uint8_t least) {
  std::vector<std::uint8_t> host(count);
  download(host.data(), flags, count);
  RaisedFlags found;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (host[i] >= least) {
      found.listed.push_back({i, host[i]});
    } else if (host[i] != 0) {
      ++found.unlisted;
    }
  }
  return found;
}

void Queue::download_secret(void* host, const void* resident, std::size_t bytes) {
  download(host, resident, bytes);
}

void Queue::checkpoint() const {
  if (observer_ != nullptr) observer_->checkpoint();
}

bool Queue::traced() const { return observer_ != nullptr && observer_->traces(); }

void Queue::begin_kernel(const char* signature, std::size_t count) {
  checkpoint();
  if (!traced()) return;
  *kernel_ = {.activity = Activity::kernel,
              .name = kernel_name(signature),
              .start = TraceEvent::Clock::now(),
              .size = count};
}

void Queue::end_kernel() {
  if (!traced()) return;
  kernel_->end = TraceEvent::Clock::now();
  observer_->record(*kernel_);
}

}  // namespace pointmill::kernels
