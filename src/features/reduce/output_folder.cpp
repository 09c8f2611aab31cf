#include <algorithm>

#include "fika/features/reduce/reduce.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::reduce {

constexpr const char* other_folder = "Choose another --output-dir";

void require_writable(const Path& folder) {
    std::error_code error;
    Path nearest = std::filesystem::absolute(folder, error);
    while (nearest.has_relative_path() && !std::filesystem::exists(nearest, error)) nearest = nearest.parent_path();
    if (!is_folder(nearest))
        throw InputError(nearest, "it is no folder that the result can be written to", other_folder);
    // A file that is never committed leaves no trace.
    const OutputFile probe(nearest / "reduction.json");
}

void require_sources_safe(const Reduction& reduction, const Path& folder) {
    for (const Listing& file : reduction.files) {
        if (std::error_code error; std::filesystem::equivalent(folder / file.path(), file.location(), error))
            throw InputError(folder / file.path(), "the result would replace its own source", other_folder);
    }
}

void warn_of_other_files(const Reduction& reduction, const Path& folder, Diagnostics& diagnostics) {
    for (const std::string& name : list_files_below(folder)) {
        if (name.ends_with(".java") && std::ranges::count(reduction.files, name, &Listing::path) == 0)
            diagnostics.add("not-of-this-result", folder / name, "it was there before, and is no part of this result");
    }
}

}  // namespace fika::reduce
