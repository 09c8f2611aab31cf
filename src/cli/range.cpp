#include "range.hpp"

#include <fmt/core.h>

#include "fika/features/select/sites.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::cli {
namespace {

/// Where the repository may be, the surest first.
std::vector<Path> places_of_repository(const Inputs& inputs, const TestInputs& tests, const select::Places& places) {
    std::vector<Path> folders;
    for (const workspace::Build& build : inputs.builds) folders.push_back(build.root);
    for (const auto* more : {&inputs.sources, &tests.sources, &places.main_classes})
        folders.insert(folders.end(), more->begin(), more->end());
    folders.emplace_back(".");
    return folders;
}

}  // namespace

std::vector<Flag> RangeOptions::flags(bool required) {
    return {
        {"--from", "REV", &from,
         required ? "Where the change starts: a git revision, LATEST_COMMIT or LATEST_PUSH"
                  : "Only the calls that the change since this git revision adds or affects",
         required},
        {"--to", "REV", &to, "Where it ends, which is what was built (default: LOCAL_CHANGES_NOT_COMMITTED)"},
        {"--merge-base", "", &merge_base, "Start where --from and --to parted, as a pull request does"},
    };
}

bool RangeOptions::is_given() const {
    if (from.empty() && (!to.empty() || merge_base))
        throw InputError(merge_base ? "--merge-base" : "--to", "the range has no start", "Add --from REV");
    return !from.empty();
}

ChangeReader::ChangeReader(Session& session, const RangeOptions& range, const TestInputs& tests, select::Links links,
                           std::vector<Path> own_files, select::DiffOptions options)
    : session_(session), links_(std::move(links)) {
    const Inputs& inputs = session.inputs();
    select::Places places{inputs.builds, inputs.sources, {}, tests.classes, std::move(own_files)};
    places.sources.insert(places.sources.end(), tests.sources.begin(), tests.sources.end());
    for (const program::ModuleInputs& module : inputs.program.modules) {
        for (const archive::ClassRoot& root : module.classes)
            places.main_classes.emplace_back(root.container->location());
    }
    // The shell has made the file of `> FILE` already.
    places.own_files.insert(places.own_files.end(), {"/dev/stdout", "/dev/stderr"});

    const vcs::RangeNames names{range.from, range.to.empty() ? std::string(vcs::local_changes) : range.to,
                                range.merge_base};
    const Context& context = session.context();
    reading_ =
        std::async(context.workers.threads() > 1 ? std::launch::async : std::launch::deferred,
                   [this, &context, names, options, places, folders = places_of_repository(inputs, tests, places)] {
                       const vcs::Repository& repository = repository_.emplace(folders);
                       layout_.emplace(repository.root(), places);
                       diff_.emplace(repository, resolve_range(repository, names), *layout_, links_, options, context);
                   });
}

const select::Scope& ChangeReader::scope() {
    if (scope_) return *scope_;
    const program::Program& program = session_.program();
    session_.stages().begin("read the change");
    reading_.get();
    const select::Scope& scope = scope_.emplace(diff_->map_to(program));
    session_.stages().end(counted(scope.files.size(), "file") + ", " + counted(scope.changes.size(), "change"));
    return scope;
}

std::function<AffectedSites(Session&)> change_of(const RangeOptions& range) {
    if (!range.is_given()) return {};
    return [&range](Session& session) {
        ChangeReader reader(session, range, {}, {}, {}, {.finds_issues = false, .has_tests = false});
        const reach::Routes& routes = session.routes();
        const select::Scope& scope = reader.scope();
        const std::string end = scope.range.ends_in_work_tree() ? "the work tree" : scope.range.to.substr(0, 10);
        return AffectedSites{affected_sites(session.program(), scope, session.all_sites(), routes),
                             fmt::format("from {} to {}", scope.range.from.substr(0, 10), end)};
    };
}

}  // namespace fika::cli
