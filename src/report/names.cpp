#include "fika/report/names.hpp"

#include "fika/classfile/descriptor.hpp"
#include "fika/program/nesting.hpp"

namespace fika::report {

std::string signature(const program::Program& program, const classfile::MemberRef& method,
                      const program::Class* witness) {
    std::string text = dotted_name(program, method.owner, witness).append(".").append(method.name).append("(");
    const char* separator = "";
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor).parameters) {
        text += separator;
        separator = ", ";
        if (type.class_name().empty()) {
            text += type.primitive_name();
        } else {
            text += dotted_name(program, type.class_name(), witness);
        }
        for (std::size_t left = type.dimensions(); left > 0; --left) text += "[]";
    }
    return text += ')';
}

std::string signature(const program::Program& program, const program::Method& method) {
    return signature(program, method.ref(), method.owner);
}

std::string target_signature(const program::Program& program, const reach::Site& site) {
    return signature(program, site.target, program[site.at().method].owner);
}

std::string location_id(const program::Program& program, program::CodeLocation location) {
    const classfile::MemberRef method = program[location.method].ref();
    std::string id(method.owner);
    return id.append(".")
        .append(method.name)
        .append(method.descriptor)
        .append("@")
        .append(std::to_string(location.offset));
}

std::string site_id(const program::Program& program, const reach::Site& site) {
    std::string id = location_id(program, site.at());
    return site.ordinal == 0 ? id : id + '#' + std::to_string(site.ordinal + 1);
}

}  // namespace fika::report
