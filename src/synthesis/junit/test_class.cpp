#include "fika/synthesis/junit/test_class.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "test_method.hpp"

namespace fika::junit {

std::optional<sequence::Variable> receiver_of_mocks(const sequence::Sequence& sequence) {
    std::optional<sequence::Variable> receiver;
    std::set<sequence::Variable> mocks;
    std::set<std::string_view> fields;
    for (const sequence::Statement& statement : sequence.statements) {
        if (!statement.is_injection()) continue;
        const sequence::Variable object = statement.inputs[0];
        const sequence::Variable mock = statement.inputs[1];
        if (receiver.value_or(object) != object || sequence[object].operation != sequence::Operation::construct ||
            !sequence[mock].is_mock() || mock < object || sequence[mock].type != statement.member.descriptor ||
            !mocks.insert(mock).second || !fields.insert(statement.member.name).second)
            return std::nullopt;
        receiver = object;
    }
    return receiver;
}

bool can_write(const Style& style, const sequence::Sequence& sequence) {
    if (style.mocking == Mocking::none && std::ranges::any_of(sequence.statements, &sequence::Statement::is_mock))
        return false;
    return style.injection == Injection::reflection_test_utils || receiver_of_mocks(sequence) ||
           std::ranges::none_of(sequence.statements, &sequence::Statement::is_injection);
}

std::size_t casts_in(const sequence::Types& types, const Style& style, std::string_view package,
                     const sequence::Sequence& sequence) {
    Imports imports(types.program(), std::string(package), "");
    const Typing typing(types, package, imports);
    Helpers helpers;
    test_method(typing, style, {.sequence = sequence}, "", helpers);
    return typing.casts();
}

std::vector<std::string> method_names(const TestClass& test_class) {
    Scope scope;
    // A test must not override a method of Object, nor hide one that it calls.
    for (const char* name :
         {"clone",      "finalize",     "getClass",    "hashCode",      "notify",     "notifyAll",    "toString",
          "wait",       "assertEquals", "assertFalse", "assertNotNull", "assertNull", "assertThrows", "assertTrue",
          "assertThat", "any",          "eq",          "given",         "is",         "mock",         "never",
          "times",      "verify",       "when"}) {
        scope.reserve(name);
    }
    std::vector<std::string> names;
    names.reserve(test_class.tests.size());
    for (const Test& test : test_class.tests) names.push_back(scope.declare(test.name));
    return names;
}

std::string java_source(const sequence::Types& types, const TestClass& test_class) {
    Imports imports(types.program(), test_class.package, test_class.name);
    const Typing typing(types, test_class.package, imports);
    const std::vector<std::string> names = method_names(test_class);
    Helpers helpers;
    std::string members;
    for (std::size_t at = 0; at < names.size(); ++at) {
        if (at > 0) members += '\n';
        members += test_method(typing, test_class.style, test_class.tests[at], names[at], helpers);
    }
    members =
        helpers.field_declarations(typing, test_class.style) + members + helpers.declarations(typing, test_class.style);

    const std::string package =
        test_class.package.empty() ? "" : fmt::format("package {};\n\n", replaced(test_class.package, '/', '.'));
    const std::string module = test_class.module.empty() ? "" : comment_lines({"Module: " + test_class.module}, "");
    return to_ascii(fmt::format(
        "{}{}{}{}{}class {} {{\n{}}}\n", module, package, imports.declarations(), comment_lines(test_class.comment, ""),
        test_class.style.framework == Framework::junit5 ? "" : "public ", test_class.name, members));
}

}  // namespace fika::junit
