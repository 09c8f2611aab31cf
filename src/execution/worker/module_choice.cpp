#include "fika/execution/worker/module_choice.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/source/java_text.hpp"
#include "fika/input/source/structure.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::worker {
namespace {

program::ModuleId declared_module(const SourceFile& test, const program::Program& program, Diagnostics& diagnostics) {
    constexpr std::string_view mark = "// Module:";
    for (const std::string_view line : split(test.text, '\n')) {
        if (!line.starts_with(mark)) continue;
        const std::string_view name = trim(line.substr(mark.size()));
        for (std::size_t at = 0; at < program.module_count(); ++at) {
            if (program[program::ModuleId(at)].name == name) return program::ModuleId(at);
        }
        diagnostics.add("unknown-module", test.path,
                        fmt::format("the inputs have no module `{}`, so its classes decide where it runs", name));
    }
    return {};
}

}  // namespace

std::vector<program::ModuleId> candidate_modules(const SourceFile& test, const program::Program& program,
                                                 Diagnostics& diagnostics) {
    if (program.module_count() == 1) return {program::ModuleId(0)};
    if (const program::ModuleId declared = declared_module(test, program, diagnostics)) return {declared};

    std::vector<program::ModuleId> modules;
    const auto add_those_with = [&](const auto& is_wanted) {
        for (const program::Class* type : program.classes()) {
            if (std::ranges::count(modules, type->module()) == 0 && is_wanted(*type)) modules.push_back(type->module());
        }
    };
    const std::string package = source::declared_package(test.text);
    const std::vector<std::string_view> words = source::words_in(test.text);
    const auto is_named = [&](const program::Class& type) {
        return std::ranges::binary_search(words, after_last(type.name(), '/'));
    };
    // A test lies in the package of the code that it is for, and imports what it only needs on the way.
    add_those_with([&](const program::Class& type) { return type.package() == package && is_named(type); });
    add_those_with([&](const program::Class& type) {
        return is_named(type) && contains(test.text, replaced(type.package(), '/', '.') + '.');
    });
    if (modules.empty()) add_those_with([](const program::Class&) { return true; });
    return modules;
}

}  // namespace fika::worker
