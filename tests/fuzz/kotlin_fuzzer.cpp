#include <cstdlib>

#include "fika/input/source/kotlin_text.hpp"

/// Any text has an outline, whose members lie in it.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace fika::source;
    const std::string_view text(data, size);
    for (const Member& member : parse_kotlin_outline(text).members) {
        if (member.documented.data() < data || member.documented.data() > member.text.data() ||
            member.text.data() + member.text.size() > data + size)
            std::abort();
    }
    kotlin_imports(text);
    if (kotlin_commentable_lines(text).empty()) std::abort();
    return 0;
}
