#include <cstdlib>

#include "gradle_tokens.hpp"

/// Every part of any text must be found within its tokens.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace fika::workspace;
    const std::vector<ScriptToken> tokens = script_tokens({data, size});
    if (tokens.size() > size) std::abort();
    for (ScriptTokens rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
        if (leading_statement(rest).size() > rest.size() || leading_brackets(rest).empty()) std::abort();
    }
    return 0;
}
