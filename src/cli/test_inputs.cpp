#include "test_inputs.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"

namespace fika::cli {
namespace {

void add_once(std::vector<Path>& paths, const Path& path) {
    std::error_code error;
    const auto is_same = [&](const Path& other) { return std::filesystem::equivalent(path, other, error); };
    if (std::ranges::none_of(paths, is_same)) paths.push_back(path);
}

std::vector<Path> existing_paths(const Flag::List& names, const std::string& flag) {
    std::vector<Path> paths;
    for (const std::string& name : names) {
        if (!is_file(name) && !is_folder(name))
            throw InputError(name, "there is no such file or folder", "Build the tests, or correct " + flag);
        add_once(paths, name);
    }
    return paths;
}

}  // namespace

std::vector<Flag> TestOptions::flags() {
    return {
        {"--test-classes", "PATH", &classes, "A folder or jar of compiled tests, if no build has them. Repeatable"},
        {"--test-sources", "PATH", &sources, "A source root of the tests, if no build has it. Repeatable"},
    };
}

TestInputs find_tests(const TestOptions& options, const Inputs& inputs) {
    TestInputs tests{existing_paths(options.classes, "--test-classes"),
                     existing_paths(options.sources, "--test-sources")};
    for (const workspace::Build& build : inputs.builds) {
        for (const workspace::Module& module : build.modules) {
            for (const Path& path : module.test_classes) add_once(tests.classes, path);
            for (const Path& path : module.test_sources) add_once(tests.sources, path);
        }
    }
    return tests;
}

}  // namespace fika::cli
