#include "fika/model/gaps/gaps.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"

namespace fika::gaps {
namespace {

using program::ModuleId;
using workspace::Scope;

bool is_kind_for(Claim claim, const Gap& gap) {
    const bool follows_calls = claim == Claim::reach || claim == Claim::selection;
    const bool needs_libraries = follows_calls || claim == Claim::class_path || claim == Claim::contents;
    // The tests decide what is covered, and which of it only a mock received.
    if (gap.in_tests && claim != Claim::selection && claim != Claim::sites && claim != Claim::untested) return false;
    switch (gap.kind) {
        case Gap::Kind::unbuilt_module: return claim != Claim::untested || gap.in_tests;
        case Gap::Kind::damaged_class:
        case Gap::Kind::stale_class: return follows_calls || claim == Claim::sites;
        case Gap::Kind::missing_library:
        case Gap::Kind::partial_class_path: return needs_libraries;
        case Gap::Kind::damaged_library_class: return follows_calls;
        case Gap::Kind::stale_class_path: return needs_libraries || (claim == Claim::sites && !gap.in_tests);
        case Gap::Kind::missing_coverage: return claim == Claim::untested;
        case Gap::Kind::stale_coverage: return claim == Claim::sites || claim == Claim::untested;
    }
    return true;
}

bool is_scope_for(Claim claim, Scope scope) {
    if (claim == Claim::contents) return may_ship(scope);
    return scope != Scope::test || (claim != Claim::reach && claim != Claim::class_path);
}

/// A damaged archive also stands for the jars inside it.
bool is_library(const Path& element, const Path& library) {
    return element == library || element.native().starts_with(library.native() + "!/");
}

}  // namespace

Gaps::Gaps(const program::Program& program, std::vector<Gap> gaps, std::span<const workspace::Build> builds)
    : program_(program), gaps_(std::move(gaps)), described_(program.module_count(), nullptr) {
    for (const workspace::Build& build : builds) {
        for (const workspace::Module& module : build.modules) {
            for (std::size_t at = 0; at < program.module_count(); ++at) {
                if (program[ModuleId(at)].name == module.name) described_[ModuleId(at)] = &module;
            }
        }
    }
}

std::vector<Gap> Gaps::could_change(Claim claim) const {
    std::vector<Gap> found;
    std::ranges::copy_if(gaps_, std::back_inserter(found), [&](const Gap& gap) {
        if (!is_for(claim, gap)) return false;
        for (std::size_t at = 0; at < program_.module_count(); ++at) {
            if (gap.library.empty() || bears_on(gap, claim, ModuleId(at))) return true;
        }
        return false;
    });
    return found;
}

std::vector<Gap> Gaps::could_change(Claim claim, std::span<const ModuleId> modules) const {
    std::vector<Gap> found;
    std::ranges::copy_if(gaps_, std::back_inserter(found), [&](const Gap& gap) {
        return is_for(claim, gap) &&
               std::ranges::any_of(modules, [&](ModuleId module) { return bears_on(gap, claim, module); });
    });
    return found;
}

bool Gaps::concerns(const Gap& gap, const program::Class& type) const {
    if (!gap.library.empty() || gap.in_tests != type.is_test()) return false;
    if (!gap.module.empty() && gap.module != program_[type.module()].name) return false;
    return gap.classes.empty() || std::ranges::find(gap.classes, type.name()) != gap.classes.end();
}

bool Gaps::is_for(Claim claim, const Gap& gap) const {
    if (claim != Claim::sites || gap.kind != Gap::Kind::unbuilt_module || !gap.in_tests) return is_kind_for(claim, gap);
    // Tests that never ran could only cover more. Those that did may have mocks, which only their classes show.
    return std::ranges::any_of(described_, [&](const workspace::Module* module) {
        return module != nullptr && module->name == gap.module && !module->coverage.empty();
    });
}

bool Gaps::bears_on(const Gap& gap, Claim claim, ModuleId module) const {
    if (gap.library.empty()) {
        if (gap.module.empty() || gap.module == program_[module].name) return true;
        // A class path that is known in full already has what the other modules bring.
        if (gap.kind == Gap::Kind::partial_class_path && program_[module].knows_class_path) return false;
        return uses_module(module, gap, claim);
    }
    if (const std::optional<Scope> scope = scope_of(gap.library, module)) return is_scope_for(claim, *scope);
    // No build names an element of `--classpath`, which every module has.
    for (std::size_t at = 0; at < program_.module_count(); ++at) {
        if (scope_of(gap.library, ModuleId(at))) return false;
    }
    return true;
}

bool Gaps::uses_module(ModuleId user, const Gap& gap, Claim claim) const {
    bool is_on_class_path = false;
    for (const program::Dependency& dependency : program_[user].dependencies) {
        const program::Artifact& artifact = program_[dependency.artifact];
        if (!artifact.module || program_[artifact.module].name != gap.module) continue;
        if ((artifact.origin == program::Origin::test) != gap.in_tests) continue;
        if (is_scope_for(claim, dependency.scope)) return true;
        is_on_class_path = true;
    }
    const workspace::Module* described = described_[user];
    if (described == nullptr || !described->uses) return !is_on_class_path && !program_[user].knows_class_path;
    // What has no classes is on no class path, so only the build tells who uses it.
    return gap.kind == Gap::Kind::unbuilt_module && std::ranges::count(*described->uses, Path(gap.location)) > 0;
}

std::optional<Scope> Gaps::scope_of(const Path& library, ModuleId module) const {
    for (const program::Dependency& dependency : program_[module].dependencies) {
        if (program_[dependency.artifact].root.container->location() == library.native()) return dependency.scope;
    }
    if (described_[module] == nullptr) return std::nullopt;
    for (const workspace::Dependency& dependency : described_[module]->class_path) {
        if (is_library(dependency.path, library)) return dependency.scope;
    }
    return std::nullopt;
}

std::string_view name_of(Gap::Kind kind) {
    constexpr std::string_view names[] = {"unbuilt-module",   "damaged-class",         "stale-class",
                                          "missing-library",  "damaged-library-class", "partial-class-path",
                                          "stale-class-path", "missing-coverage",      "stale-coverage"};
    return names[static_cast<std::size_t>(kind)];
}

std::string portable_text(const Gap& gap) {
    const std::string_view file = after_last(gap.location, '/');
    if (gap.module.empty()) return fmt::format("{}: {}", file, gap.cause);
    if (is_folder(gap.location)) return fmt::format("the module {}: {}", gap.module, gap.cause);
    return fmt::format("{} in the module {}: {}", file, gap.module, gap.cause);
}

}  // namespace fika::gaps
