#include "line_data.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    fika::test::parse_lines(fika::coverage::parse_intellij_xml, {data, size});
    return 0;
}
