#include "linkage_errors.hpp"

#include <algorithm>
#include <array>

#include "left_out.hpp"
#include "unmeasured.hpp"

namespace fika::coverage {
namespace {

bool names_linkage_error(const program::Class& type) {
    constexpr auto errors = std::to_array<std::string_view>(
        {"java/lang/ExceptionInInitializerError", "java/lang/IncompatibleClassChangeError", "java/lang/LinkageError",
         "java/lang/NoClassDefFoundError", "java/lang/NoSuchMethodError", "java/lang/UnsatisfiedLinkError"});
    return std::ranges::any_of(class_names_in(type),
                               [&](std::string_view name) { return std::ranges::count(errors, name) > 0; });
}

}  // namespace

std::set<const program::Class*> find_classes_that_may_fail_to_link(const Project& project) {
    const program::Program& program = project.program();
    std::vector<const program::Class*> wary(program.classes().begin(), program.classes().end());
    for (const program::TestClassName& test : project.tests()) wary.push_back(test.load(program));
    std::erase_if(wary, [](const program::Class* type) { return type == nullptr || !names_linkage_error(*type); });
    return classes_used_by(std::move(wary), program);
}

}  // namespace fika::coverage
