#include "kernels/targets/queue.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <new>
#include <string>
#include <vector>

#include "kernels/api/secret_scope.hpp"
#include "kernels/common/secrets.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::align_val_t cache_line{64};

[[noreturn]] void out_of_memory(std::size_t bytes) {
  throw Error(ErrorKind::memory, "cannot allocate " + std::to_string(bytes) + " bytes of memory");
}

/// Large blocks, in huge pages where the system has them: the bucket engine reads points at random,
/// and small pages would miss the TLB each time. A few blocks are kept for the next pass, which
/// would otherwise fault them in again.
class PagePool {
 public:
  PagePool() { kept_.reserve(max_kept_bytes / huge_page); }
  PagePool(const PagePool&) = delete;
  PagePool& operator=(const PagePool&) = delete;
  ~PagePool() {
    for (const auto block : kept_) munmap(block.data(), block.size());
  }

  std::span<std::byte> take(std::size_t bytes) {
    const std::size_t size = (bytes + huge_page - 1) / huge_page * huge_page;
    if (size < bytes || size + huge_page < size) out_of_memory(bytes);
    {
      const std::scoped_lock lock(mutex_);
      const auto found = std::ranges::find(kept_, size, &std::span<std::byte>::size);
      if (found != kept_.end()) {
        const auto block = *found;
        kept_.erase(found);
        kept_bytes_ -= size;
        return block;
      }
    }
    return map_aligned(size);
  }

  void give_back(std::span<std::byte> block) {
    const std::scoped_lock lock(mutex_);
    if (block.size() > max_kept_bytes) {
      munmap(block.data(), block.size());
      return;
    }
    for (kept_bytes_ += block.size(); kept_bytes_ > max_kept_bytes; kept_.erase(kept_.begin())) {
      munmap(kept_.front().data(), kept_.front().size());
      kept_bytes_ -= kept_.front().size();
    }
    kept_.push_back(block);
  }

 private:
  static constexpr std::size_t max_kept_bytes = 6 * huge_page;

  static std::span<std::byte> map_aligned(std::size_t size) {
    std::size_t room = size + huge_page;
    void* const mapped =
        mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) out_of_memory(size);
    void* aligned = mapped;
    auto* const start = static_cast<std::byte*>(std::align(huge_page, size, aligned, room));
    if (start != mapped) munmap(mapped, size + huge_page - room);
    if (room > size) munmap(start + size, room - size);
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#endif
    return {start, size};
  }

  std::mutex mutex_;
  std::vector<std::span<std::byte>> kept_;
  std::size_t kept_bytes_ = 0;
};

class HostQueue final : public Queue {
 public:
  Memory allocate(std::size_t bytes) override {
    const std::size_t to_wipe = SecretScope::is_secret() ? bytes : 0;
    if (bytes >= huge_page / 2) {
      const std::span<std::byte> block = pool_->take(bytes);
      return {block.data(), [pool = pool_, block, to_wipe](std::byte*) {
                wipe(block.data(), to_wipe);
                pool->give_back(block);
              }};
    }
    auto* const memory = static_cast<std::byte*>(operator new(bytes, cache_line, std::nothrow));
    if (memory == nullptr) out_of_memory(bytes);
    return {memory, [to_wipe](std::byte* block) {
              wipe(block, to_wipe);
              operator delete(block, cache_line);
            }};
  }

  Memory share(const void* host, std::size_t /*bytes*/) override { return Memory::borrowed(host); }

  void download(void* host, const void* resident, std::size_t bytes) override {
    copy(host, resident, bytes);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (bytes > 0) std::memcpy(to, from, bytes);
  }

  void zero(void* resident, std::size_t bytes) override {
    if (bytes > 0) std::memset(resident, 0, bytes);
  }

  std::size_t compact(std::uint32_t* list, std::size_t count) override {
    return std::remove(list, list + count, no_entry) - list;
  }

  void finish() override {}

 private:
  std::shared_ptr<PagePool> pool_ = std::make_shared<PagePool>();
};

}  // namespace

std::unique_ptr<Queue> make_host_queue() { return std::make_unique<HostQueue>(); }

}  // namespace pointmill::kernels
