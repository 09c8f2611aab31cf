#include "fika/features/verify/scenario_files.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/text.hpp"
#include "fika/synthesis/junit/stamp.hpp"

namespace fika::verify {
namespace {

bool can_hold_a_test(std::string_view name) {
    return name.ends_with(".java") && !name.ends_with("package-info.java") && !name.ends_with("module-info.java");
}

[[noreturn]] void throw_no_scenarios(const Path& folder, const std::string& cause) {
    throw InputError(folder, cause, "Give --scenarios the folder that holds the tests");
}

}  // namespace

std::vector<ScenarioFile> read_scenarios(std::span<const std::string> folders, const Context& context) {
    std::vector<ScenarioFile> found;
    for (const Path folder : folders) {
        if (!is_folder(folder))
            throw_no_scenarios(folder, is_file(folder) ? "it is a file" : "there is no such folder");
        for (std::string& name : list_files_below(folder)) {
            if (!can_hold_a_test(name)) continue;
            const Buffer bytes = read_file(folder / name, context.limits.source_size);
            Text text = context.encodings.decode_source(bytes.view(), folder / name, context.diagnostics);
            const bool is_generated = junit::was_generated(text.utf8);
            found.push_back({folder, {std::move(name), std::move(text.utf8)}, is_generated});
        }
    }
    if (found.empty()) throw_no_scenarios(folders.front(), "it holds no .java file");
    std::ranges::stable_sort(found, {},
                             [](const ScenarioFile& file) { return std::tie(file.source.path, file.source.text); });

    std::vector<ScenarioFile> files;
    for (ScenarioFile& file : found) {
        if (!files.empty() && files.back().source.path == file.source.path) {
            if (files.back().source.text == file.source.text) continue;
            context.diagnostics.add(
                "scenario-clash", file.folder / file.source.path,
                fmt::format("{} has another file of this name. Both are verified, but a project can hold only one",
                            files.back().folder.native()));
        }
        files.push_back(std::move(file));
    }
    return files;
}

}  // namespace fika::verify
