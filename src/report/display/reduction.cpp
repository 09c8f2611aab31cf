#include "fika/report/display/reduction.hpp"

namespace fika::report {

Path reduced_path(const reduce::Listing& file) { return Path("reduced") / file.path(); }

std::string source_seen_from(const Path& root, const reduce::Listing& file) {
    std::error_code error;
    const Path relative = std::filesystem::relative(file.location(), root, error);
    return !is_file(file.location()) || relative.empty() || *relative.begin() == ".." ? file.path() : relative.native();
}

}  // namespace fika::report
