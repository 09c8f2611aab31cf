#include <fmt/core.h>

#include "fika/model/program/module_of.hpp"
#include "format.hpp"

namespace fika::coverage {

Gap doubt_about(const Path& file, std::string cause, program::ModuleId module, const program::Program& program) {
    return {.kind = Gap::Kind::missing_coverage,
            .code = "outdated-coverage",
            .location = file,
            .cause = std::move(cause) + ", so calls that only that run made are unknown",
            .remedy = "Delete the .exec files, as a clean build does, and run all tests again",
            .module = module ? program[module].name : ""};
}

Gap stale_class(const program::Class& type, const Path& file, std::string_view cause, const program::Program& program) {
    return {.kind = Gap::Kind::stale_coverage,
            .code = "stale-coverage",
            .location = std::string(type.name()),
            .cause = fmt::format("the coverage data is stale: it measured another version of this class ({})", cause),
            .remedy = fmt::format("Run the tests again on the classes that are analysed, to replace {}", file.native()),
            .module = program[type.module()].name,
            .classes = {std::string(type.name())}};
}

Gap useless_data(std::string code, const Path& file, std::string cause, std::string remedy,
                 const program::Program& program) {
    const program::ModuleId module = module_holding(program, file);
    return {.kind = Gap::Kind::missing_coverage,
            .code = std::move(code),
            .location = file,
            .cause = std::move(cause),
            .remedy = std::move(remedy),
            .module = module ? program[module].name : ""};
}

}  // namespace fika::coverage
