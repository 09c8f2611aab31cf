#include "fika/input/source/focus.hpp"

#include <algorithm>

#include "fika/input/source/class_names.hpp"
#include "fika/model/program/nesting.hpp"

namespace fika::source {

Focus Focus::on_declarations() {
    Focus focus;
    focus.least_ = Detail::header;
    focus.initialisers_ = true;
    return focus;
}

void Focus::add(const program::Program& program, const program::Method& method, Detail detail) {
    add_name(*method.owner, method.name(), detail);

    // A local or anonymous class is found only by parsing the code around it.
    for (const program::Class* type = method.owner; type != nullptr; type = outer_class(program, *type)) {
        if (!is_local(*type)) continue;
        const classfile::MemberRef& around = type->file().enclosing_method;
        const program::Class* outer = program.find_in_project(around.owner);
        const program::Method* holder =
            outer != nullptr ? outer->find_method({around.name, around.descriptor}) : nullptr;
        if (outer != nullptr && around.name.empty()) {
            initialisers_ = true;
        } else if (holder != nullptr && !holder->access().is_synthetic()) {
            add_name(*outer, around.name, Detail::body);
        } else {
            everything_ = true;
        }
    }
}

Detail Focus::detail_of(std::string_view name) const {
    if (everything_) return Detail::body;
    const Detail* detail = lookup(methods_, name);
    return detail != nullptr ? *detail : least_;
}

void Focus::add_name(const program::Class& type, std::string_view name, Detail detail) {
    if (name.starts_with('<') && detail == Detail::body) initialisers_ = true;
    Detail& known = methods_[name == "<init>" ? simple_name(type.file(), type.name()) : name];
    known = std::max(known, detail);
}

}  // namespace fika::source
