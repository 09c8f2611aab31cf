#include "helpers/tools.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "helpers/files.hpp"

namespace fika::test {
namespace {

Path place_of(const std::string& name) { return source_root() / ".cache/tools" / name; }

}  // namespace

Path tool(const std::string& name) {
    if (!exists(place_of(name))) throw std::runtime_error(name + " is missing: run scripts/test-tools");
    return place_of(name);
}

bool has_tool(const std::string& name) {
    const char* ci = std::getenv("CI");
    return exists(ci != nullptr && std::string_view(ci) == "true" ? tool(name) : place_of(name));
}

}  // namespace fika::test
