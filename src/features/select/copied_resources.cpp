#include <algorithm>

#include "fika/features/select/run.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::select {
namespace {

/// A build may fill in `${name}` or `@name@` as it copies.
bool may_be_copied_as(std::string_view line, std::string_view copy) {
    const std::size_t blank = line.find_first_of("$@");
    return blank == std::string_view::npos ? trim(line) == trim(copy) : copy.starts_with(line.substr(0, blank));
}

bool is_outdated_copy(const Path& copy, const Path& source) {
    std::error_code ignored;
    if (last_write_time(copy, ignored) >= last_write_time(source, ignored)) return false;
    // The times are also wrong if the build's output was restored.
    return !std::ranges::equal(split(map_file(source).view(), '\n'), split(map_file(copy).view(), '\n'),
                               may_be_copied_as);
}

}  // namespace

void require_copied_resources(const Scope& scope, const program::Program& program, const Path& repository) {
    for (const Change& change : scope.changes) {
        if (change.role != Role::resource || !change.module) continue;
        const program::Module& module = program[change.module];
        const Path source = repository / change.path;
        for (const bool is_main : {true, false}) {
            const Path folder = module.folder / (is_main ? "src/main/resources" : "src/test/resources");
            if (!lies_in(source, folder) || !is_file(source)) continue;
            std::vector<Path> copies;
            for (const program::ArtifactId id : is_main ? module.classes : module.test_classes)
                copies.push_back(Path(program[id].root.container->location()) / source.lexically_relative(folder));
            std::erase_if(copies, [](const Path& copy) { return !is_file(copy); });
            if (copies.empty() ||
                !std::ranges::all_of(copies, [&](const Path& copy) { return is_outdated_copy(copy, source); }))
                continue;
            throw InputError(change.path, "it was edited after the build copied it, so a run would not test the change",
                             "Build the project with its tests (`mvn test-compile`, `gradle testClasses`)");
        }
    }
}

}  // namespace fika::select
