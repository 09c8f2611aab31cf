#include "implicit_members.hpp"

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/sourcemap/class_names.hpp"

namespace fika::excerpts {
namespace {

std::string type_text(const classfile::ClassFile& file, classfile::Type type) {
    if (type.descriptor == "V") return "void";
    std::string text(type.class_name().empty() ? type.primitive_name() : source::simple_name(file, type.class_name()));
    for (std::size_t left = type.dimensions(); left > 0; --left) text += "[]";
    return text;
}

std::string parameters_text(const program::Method& method) {
    const classfile::ClassFile& file = method.owner->file();
    // Of implicit constructors, only a record's has parameters that the source could pass.
    if (method.info->is_constructor() && file.super_name != "java/lang/Record") return {};
    std::string text;
    std::size_t number = 0;
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor()).parameters) {
        text += fmt::format("{}{} arg{}", number > 0 ? ", " : "", type_text(file, type), number);
        ++number;
    }
    return text;
}

}  // namespace

std::string implicit_declaration(const program::Method& method, std::string_view comment_on_super) {
    const classfile::ClassFile& file = method.owner->file();
    std::string header = method.access().is_public() ? "public " : "";
    if (method.access().is_static()) header += "static ";
    std::string statement;
    if (method.info->is_constructor()) {
        const std::string_view name = source::simple_name(file, file.name);
        header += name.empty() ? "Anonymous" : name;
        statement = fmt::format("    super({});{}\n", name.empty() ? "/* the arguments that its creation gives */" : "",
                                comment_on_super);
    } else {
        header += fmt::format("{} {}", type_text(file, classfile::parse_method_type(method.descriptor()).result),
                              method.name());
    }
    return fmt::format("{}({}) {{\n    // Implicit: the compiler supplies it.\n{}}}", header, parameters_text(method),
                       statement);
}

}  // namespace fika::excerpts
