#include "class_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
    fika::fuzz::read_whole_class(fika::Buffer::copy_of({data, size}));
    return 0;
} catch (const fika::FormatError&) {
    return 0;
}
