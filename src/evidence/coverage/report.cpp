#include "report.hpp"

#include <algorithm>

#include "fika/model/program/module_of.hpp"

namespace fika::coverage {
namespace {

/// Maven's aggregate report names a group by the artifact's id. None unless exactly one module fits.
program::ModuleId module_named(const program::Program& program, std::string_view group) {
    std::vector<program::ModuleId> found;
    for (std::size_t at = 0; at < program.module_count(); ++at) {
        const std::string& name = program[program::ModuleId(at)].name;
        if (name == group || after_last(name, ':') == group) found.emplace_back(at);
    }
    return found.size() == 1 ? found[0] : program::ModuleId();
}

}  // namespace

Ownership Report::ownership(const program::Class& type, std::string_view group) const {
    if (!has_namesake(program_, type)) return Ownership::own;
    const program::ModuleId module = group.empty() ? only_module() : module_named(program_, group);
    const auto types = program_.namesakes(type.name());
    if (std::ranges::count(types, module, &program::Class::module) == 0) return Ownership::unknown;
    if (module != type.module()) return Ownership::other;
    // Identical classes are one in the data, which is of several modules for a group, and may be with several sessions.
    if (group.empty() && summary_.sessions.size() == 1) return Ownership::own;
    const auto is_identical = [&](const program::Class* other) {
        return other != &type && other->file().bytes.view() == type.file().bytes.view();
    };
    return std::ranges::any_of(types, is_identical) ? Ownership::pooled : Ownership::own;
}

program::ModuleId Report::only_module() const {
    return only_module_.get([&] {
        const program::ModuleId module = module_holding(program_, path_);
        const auto is_listed_elsewhere = [&](const program::Class* type) {
            return std::ranges::count(program_.namesakes(type->name()), module, &program::Class::module) == 0 &&
                   lists(*type);
        };
        return module && std::ranges::none_of(program_.classes(), is_listed_elsewhere) ? module : program::ModuleId();
    });
}

}  // namespace fika::coverage
