#include "range.hpp"

#include <fmt/core.h>

#include "fika/features/select/sites.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::cli {

std::vector<Flag> RangeOptions::flags(bool required) {
    return {
        {"--from", "REV", &from,
         required ? "Where the change starts: a git revision, LATEST_COMMIT or LATEST_PUSH"
                  : "Only the calls that the change since this git revision adds or affects",
         required},
        {"--to", "REV", &to,
         "Where the change ends. The classes must be built from it (default: LOCAL_CHANGES_NOT_COMMITTED)"},
        {"--merge-base", "", &merge_base, "Start at the common ancestor of --from and --to, as a pull request does"},
    };
}

bool RangeOptions::is_given() const {
    if (from.empty() && (!to.empty() || merge_base))
        throw InputError(merge_base ? "--merge-base" : "--to", "the range has no start", "Add --from REV");
    return !from.empty();
}

select::ChangeReader start_reading(Session& session, const RangeOptions& range, const TestInputs& tests,
                                   const select::Links& links, std::vector<Path> own_files,
                                   select::DiffOptions options) {
    const Inputs& inputs = session.inputs();
    select::Places places{inputs.builds, inputs.sources, tests.sources, tests.classes, std::move(own_files)};
    const std::string to = range.to.empty() ? std::string(vcs::local_changes) : range.to;
    return {{range.from, to, range.merge_base},
            std::move(places),
            inputs.program.modules,
            links,
            options,
            session.context()};
}

select::Scope finish_reading(Session& session, const select::ChangeReader& reader) {
    const program::Program& program = session.program();
    session.stages().begin("read the change");
    select::Scope scope = reader.scope_in(program);
    session.stages().end(counted(scope.files.size(), "file") + ", " + counted(scope.changes.size(), "change"));
    return scope;
}

std::function<AffectedSites(Session&)> change_of(const RangeOptions& range) {
    if (!range.is_given()) return {};
    return [&range](Session& session) {
        const select::Links links;
        const select::ChangeReader reader =
            start_reading(session, range, {}, links, {}, {.finds_issues = false, .has_tests = false});
        const reach::Routes& routes = session.routes();
        const select::Scope scope = finish_reading(session, reader);
        const std::string end = scope.range.ends_in_work_tree() ? "the work tree" : scope.range.to.substr(0, 10);
        return AffectedSites{affected_sites(session.program(), scope, session.all_sites(), routes),
                             fmt::format("from {} to {}", scope.range.from.substr(0, 10), end)};
    };
}

}  // namespace fika::cli
