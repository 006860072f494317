// The worker's malloc, which takes the place of glibc's in that one program, and is left out under a sanitizer.
//
// Terms, GMP and FLINT take and free small blocks by the thousand, and glibc spends an eighth of a request on them.
// Here each page of one fixed arena holds blocks of one size, and each size has a list of free blocks. All else goes to
// glibc: large blocks, whatever the arena has no room for, and every block once there is a second thread.
#include <dlfcn.h>
#include <malloc.h>
#include <sys/single_threaded.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
void* __libc_malloc(size_t bytes);
void* __libc_calloc(size_t count, size_t bytes);
void* __libc_realloc(void* block, size_t bytes);
void __libc_free(void* block);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace {

constexpr size_t kGrain = alignof(std::max_align_t);
constexpr size_t kLargestSmall = 1024;
constexpr size_t kPageBytes = 4096;
constexpr size_t kPages = 2048;  // A page keeps its size for good, so this bounds what can lie unused.

struct FreeBlock {
  FreeBlock* next;
};

alignas(kPageBytes) std::array<std::byte, kPages * kPageBytes> arena;
std::array<std::uint8_t, kPages> grains_in_page;  // Of each of its blocks.
std::array<FreeBlock*, kLargestSmall / kGrain + 1> free_blocks;
size_t pages_used = 0;

size_t page_of(const void* block) {
  return (reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(arena.data())) / kPageBytes;
}

bool is_in_arena(const void* block) { return page_of(block) < kPages; }
size_t bytes_of(const void* block) { return grains_in_page[page_of(block)] * kGrain; }

[[gnu::noinline]] bool add_page(size_t grains) {
  if (pages_used == kPages) return false;
  grains_in_page[pages_used] = static_cast<std::uint8_t>(grains);
  std::byte* const page = &arena[kPageBytes * pages_used++];
  const size_t bytes = grains * kGrain;
  for (size_t i = kPageBytes / bytes; i-- > 0;)
    free_blocks[grains] = new (page + i * bytes) FreeBlock{free_blocks[grains]};
  return true;
}

// Null if the block must come from glibc.
inline void* take_small(size_t bytes) {
  if (bytes == 0 || bytes > kLargestSmall || __libc_single_threaded == 0) return nullptr;
  const size_t grains = (bytes + kGrain - 1) / kGrain;
  if (free_blocks[grains] == nullptr && !add_page(grains)) return nullptr;
  FreeBlock* const block = free_blocks[grains];
  free_blocks[grains] = block->next;
  return block;
}

inline void* take(size_t bytes) {
  void* const block = take_small(bytes);
  return block != nullptr ? block : __libc_malloc(bytes);
}

inline void give_back(void* block) {
  if (!is_in_arena(block)) return __libc_free(block);
  if (__libc_single_threaded == 0) return;
  FreeBlock*& first = free_blocks[grains_in_page[page_of(block)]];
  if (block == first) std::abort();  // Freed twice.
  first = new (block) FreeBlock{first};
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void* malloc(size_t bytes) noexcept { return take(bytes); }
void free(void* block) noexcept { give_back(block); }

void* calloc(size_t count, size_t bytes) noexcept {
  void* const block = count <= kLargestSmall && bytes <= kLargestSmall ? take_small(count * bytes) : nullptr;
  return block != nullptr ? std::memset(block, 0, bytes_of(block)) : __libc_calloc(count, bytes);
}

void* realloc(void* block, size_t bytes) noexcept {
  if (block == nullptr) return take(bytes);
  if (!is_in_arena(block)) return __libc_realloc(block, bytes);
  if (bytes <= bytes_of(block)) return block;
  void* const larger = take(bytes);
  if (larger == nullptr) return nullptr;
  std::memcpy(larger, block, bytes_of(block));
  give_back(block);
  return larger;
}

size_t malloc_usable_size(void* block) noexcept {
  if (is_in_arena(block)) return bytes_of(block);
  static const auto of_glibc = reinterpret_cast<size_t (*)(void*)>(dlsym(RTLD_NEXT, "malloc_usable_size"));
  return of_glibc(block);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// These two would reach malloc and free in any case, but by way of the shared C++ library.
void* operator new(size_t bytes) {
  for (;;) {
    if (void* const block = take(bytes)) return block;
    if (std::get_new_handler() == nullptr) throw std::bad_alloc();
    std::get_new_handler()();
  }
}

void operator delete(void* block) noexcept { give_back(block); }
void operator delete(void* block, size_t /*bytes*/) noexcept { give_back(block); }
