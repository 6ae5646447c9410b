#include "kernels/targets/cuda/staging.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "kernels/api/cuda_devices.hpp"
#include "kernels/common/secrets.hpp"
#include "kernels/targets/cuda/cuda_queue.hpp"

namespace pointmill::kernels {
namespace {

constexpr std::size_t piece_bytes = staging_bytes / 2;
constexpr std::size_t least_buffer_bytes = 4096;

}  // namespace

void Staging::PinnedDeleter::operator()(std::byte* memory) const noexcept {
  forget(cudaFreeHost(memory));
}

Staging::Buffer& Staging::take(std::size_t bytes) {
  Buffer& buffer = buffers_[turn_ ^= 1];
  if (buffer.copied) {
    wait_for(buffer.copied);
  } else {
    buffer.copied = make_event(blocking_event);
  }
  if (buffer.size < bytes) {
    kernels::wipe(buffer.memory.get(), std::exchange(buffer.used, 0));
    buffer.memory.reset();
    buffer.size = 0;
    const std::size_t size = std::bit_ceil(std::max(bytes, least_buffer_bytes));
    void* memory = nullptr;
    check(cudaMallocHost(&memory, size), "pinning host memory");
    buffer.memory.reset(static_cast<std::byte*>(memory));
    buffer.size = size;
  }
  buffer.used = std::max(buffer.used, bytes);
  return buffer;
}

void Staging::upload(cudaStream_t stream, void* resident, const Fill& fill, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += piece_bytes) {
    const std::size_t size = std::min(piece_bytes, bytes - at);
    const Buffer& buffer = take(size);
    fill(at, {reinterpret_cast<std::uint8_t*>(buffer.memory.get()), size});
    check(cudaMemcpyAsync(static_cast<std::byte*>(resident) + at, buffer.memory.get(), size,
                          cudaMemcpyHostToDevice, stream),
          "copying to the device");
    check(cudaEventRecord(buffer.copied.get(), stream), "copying to the device");
  }
}

void Staging::download(cudaStream_t stream, void* host, const void* resident, std::size_t bytes) {
  const auto request = [&](std::size_t at) -> const Buffer* {
    if (at >= bytes) return nullptr;
    const std::size_t size = std::min(piece_bytes, bytes - at);
    const Buffer& buffer = take(size);
    check(cudaMemcpyAsync(buffer.memory.get(), static_cast<const std::byte*>(resident) + at, size,
                          cudaMemcpyDeviceToHost, stream),
          "copying from the device");
    check(cudaEventRecord(buffer.copied.get(), stream), "copying from the device");
    return &buffer;
  };
  const Buffer* arriving = request(0);
  for (std::size_t at = 0; arriving != nullptr; at += piece_bytes) {
    const Buffer* const next = request(at + piece_bytes);
    wait_for(arriving->copied);
    std::memcpy(static_cast<std::byte*>(host) + at, arriving->memory.get(),
                std::min(piece_bytes, bytes - at));
    arriving = next;
  }
}

void Staging::wipe() noexcept {
  for (Buffer& buffer : buffers_) kernels::wipe(buffer.memory.get(), std::exchange(buffer.used, 0));
}

}  // namespace pointmill::kernels
