#include "fika/support/platform/heap.hpp"

#include <climits>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace fika::platform {

#if defined(__GLIBC__) && !defined(FIKA_SANITIZED)

namespace {

/// The most that glibc takes from the heap rather than from a mapping of its own.
constexpr std::size_t largest_heap_block = std::size_t{32} << 20U;
constexpr std::size_t huge_page = std::size_t{2} << 20U;

}  // namespace

void keep_freed_memory() {
    ::mallopt(M_MMAP_THRESHOLD, largest_heap_block);
    ::mallopt(M_TRIM_THRESHOLD, INT_MAX);
}

void prepare_heap() {
    // The block is never touched. Once freed it is the top of the heap, and the advice stays with its addresses.
    constexpr std::size_t size = largest_heap_block - huge_page;
    char* block = static_cast<char*>(std::malloc(size));
    if (block == nullptr) return;
    const std::size_t to_boundary = -reinterpret_cast<std::uintptr_t>(block) % huge_page;
    ::madvise(block + to_boundary, size - huge_page, MADV_HUGEPAGE);
    std::free(block);
}

void release_idle_memory() {
    ::malloc_trim(0);
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        // Nothing writes to the mapping of a jar, so its pages come back from the file if they are read again.
        if (!line.ends_with(".jar") || line.find(" r--") != line.find(' ')) continue;
        char* dash = nullptr;
        const std::uintptr_t start = std::strtoull(line.c_str(), &dash, 16);
        const std::uintptr_t end = std::strtoull(dash + 1, nullptr, 16);
        ::madvise(reinterpret_cast<void*>(start), end - start, MADV_DONTNEED);  // NOLINT(performance-no-int-to-ptr)
    }
}

#else

void keep_freed_memory() {}
void prepare_heap() {}
void release_idle_memory() {}

#endif

}  // namespace fika::platform
