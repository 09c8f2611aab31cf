#include "zip.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
    fika::fuzz::read_whole_zip(fika::Buffer::copy_of({data, size}));
    return 0;
} catch (const fika::InputError&) {
    return 0;
}
