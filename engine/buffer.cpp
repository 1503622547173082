#include "sixhop/engine/buffer.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <new>

#include "sixhop/engine/memory.hpp"

namespace sixhop {
namespace {

constexpr std::align_val_t cache_line{64};
constexpr std::size_t least_mapped_bytes = huge_page_bytes / 2;

// Arrays that all start on a huge page would put the same node in the same cache set.
std::size_t next_stagger(std::size_t bytes) {
  static std::atomic<std::size_t> turn;
  return bytes < 4 * huge_page_bytes ? 0 : (turn++ % 32) * (4096 + 320);
}

std::span<std::byte> map_huge_pages(std::size_t bytes) {
  const std::size_t size = divide_up(bytes, huge_page_bytes) * huge_page_bytes;
  void* mapped = mmap(nullptr, size + huge_page_bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page_bytes;
  std::byte* start = static_cast<std::byte*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(start + size, huge_page_bytes - lead);
  madvise(start, size, MADV_HUGEPAGE);
  return {start, size};
}

}  // namespace

Pages::Pages(std::size_t bytes) : size_(bytes) {
  if (bytes >= least_mapped_bytes) {
    check_memory_budget();
    const std::size_t stagger = next_stagger(bytes);
    mapping_ = map_huge_pages(bytes + stagger);
    data_ = mapping_.data() + stagger;
  } else if (bytes > 0) {
    data_ = static_cast<std::byte*>(::operator new(bytes, cache_line));
    std::memset(data_, 0, bytes);
  }
}

Pages::~Pages() {
  if (mapping_.data() == nullptr) {
    ::operator delete(data_, cache_line);
  } else if (!mapping_.empty()) {
    munmap(mapping_.data(), mapping_.size());
  }
}

void Pages::release_front(std::size_t bytes) {
  if (mapping_.empty() || data_ + bytes <= mapping_.data()) return;
  const auto unused = static_cast<std::size_t>(data_ + bytes - mapping_.data());
  const std::size_t whole_pages = unused - unused % huge_page_bytes;
  if (whole_pages == 0) return;
  munmap(mapping_.data(), whole_pages);
  mapping_ = mapping_.subspan(whole_pages);
}

}  // namespace sixhop
