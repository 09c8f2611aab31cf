#include "fika/features/select/change_reader.hpp"

namespace fika::select {
namespace {

/// Where the repository may be, the surest first.
std::vector<Path> places_of_repository(const Places& places, std::span<const program::ModuleInputs> modules) {
    std::vector<Path> folders;
    for (const workspace::Build& build : places.builds) folders.push_back(build.root);
    for (const auto* more : {&places.main_sources, &places.test_sources})
        folders.insert(folders.end(), more->begin(), more->end());
    for (const program::ModuleInputs& module : modules) {
        for (const archive::ClassRoot& root : module.classes) folders.emplace_back(root.container->location());
    }
    folders.emplace_back(".");
    return folders;
}

}  // namespace

ChangeReader::ChangeReader(vcs::RangeNames range, Places places, std::span<const program::ModuleInputs> modules,
                           const Links& links, DiffOptions options, const Context& context) {
    // The shell has made the file of `> FILE` already.
    places.own_files.insert(places.own_files.end(), {"/dev/stdout", "/dev/stderr"});
    auto read = [range = std::move(range), places = std::move(places), modules, options, &links, &context] {
        auto reading = std::make_unique<Reading>(places_of_repository(places, modules));
        const vcs::Repository& repository = reading->repository;
        const Layout& layout = reading->layout.emplace(repository.root(), places, modules);
        reading->diff.emplace(repository, resolve_range(repository, range), layout, links, options, context);
        return reading;
    };
    reading_ = std::async(context.workers.threads() > 1 ? std::launch::async : std::launch::deferred, std::move(read));
}

Scope ChangeReader::scope_in(const program::Program& program) const { return reading_.get()->diff->map_to(program); }

}  // namespace fika::select
