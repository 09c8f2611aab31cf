#include "target_classes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/model/program/nesting.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "scheduling.hpp"

namespace fika::generate {
namespace {

using program::Class;

const Class& top_level_class(const program::Program& program, const Class& type) {
    const Class* outermost = &type;
    // Only a faulty class file can lead round in a circle.
    for (std::size_t steps = program.classes().size(); steps > 0; --steps) {
        const Class* outer =
            program.from(type).find_in_project(program::enclosing_class(outermost->file(), outermost->name()));
        if (outer == nullptr) break;
        outermost = outer;
    }
    return *outermost;
}

bool matches_pattern(const Class& type, std::string_view pattern) {
    const std::string name = replaced(type.name(), '/', '.');
    if (pattern.ends_with('*')) return name.starts_with(pattern.substr(0, pattern.size() - 1));
    return pattern.empty() || name == pattern;
}

}  // namespace

TargetClasses::TargetClasses(const program::Program& program, std::span<const Class* const> top_level)
    : homes_(program.classes().size()) {
    for (const Class* type : top_level) homes_[type->id()] = type;
    for (const Class* type : program.classes()) homes_[type->id()] = homes_[top_level_class(program, *type).id()];
}

bool TargetClasses::includes(const program::Method& method) const {
    const bool is_implicit = method.owner->access().is_enum() && method.access().is_static() &&
                             (method.name() == "values" || method.name() == "$values" ||
                              (method.name() == "valueOf" && method.descriptor().starts_with("(Ljava/lang/String;)")));
    return home_of(*method.owner) != nullptr && !method.info->is_class_initialiser() && !is_implicit &&
           !method.access().is_bridge();
}

std::vector<const Class*> chosen_classes(const program::Program& program, std::vector<std::string> patterns,
                                         Shard shard) {
    if (patterns.empty()) patterns = {"*"};
    std::vector<const Class*> classes;
    std::vector<std::size_t> sizes;
    for (const Class* type : program.classes()) {
        if (&top_level_class(program, *type) != type || type->access().is_synthetic()) continue;
        if (std::ranges::none_of(patterns, [&](const std::string& each) { return matches_pattern(*type, each); }))
            continue;
        classes.push_back(type);
        sizes.push_back(type->methods().size() + 1);
    }
    for (const std::string& pattern : patterns) {
        if (std::ranges::any_of(classes, [&](const Class* type) { return matches_pattern(*type, pattern); })) continue;
        throw InputError("--class", fmt::format("`{}` matches no top-level class of the project", pattern),
                         "Give its full name, like com.foo.Bar, or the start of one, like 'com.foo.*'");
    }
    const std::vector<bool> is_own = shard_of(sizes, shard);
    std::vector<const Class*> own;
    for (std::size_t at = 0; at < classes.size(); ++at) {
        if (is_own[at]) own.push_back(classes[at]);
    }
    return own;
}

}  // namespace fika::generate
