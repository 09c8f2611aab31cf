#include "fika/model/program/class.hpp"

#include <algorithm>

#include "fika/model/program/nesting.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::program {

bool Lineage::includes(const Class& type) const {
    const std::vector<const Class*>& candidates = type.access().is_interface() ? interfaces : classes;
    return classes.front() == &type || std::ranges::find(candidates, &type) != candidates.end();
}

Class::Class(classfile::ClassFile file, Origin origin, ArtifactId artifact, ModuleId module)
    : file_(std::move(file)), origin_(origin), artifact_(artifact), module_(module) {
    methods_.reserve(file_.methods.size());
    for (const classfile::MethodInfo& info : file_.methods) {
        methods_.push_back({this, &info, {}, Selector{info.name, info.descriptor}.hash()});
    }
    std::ranges::sort(methods_, [](const Method& a, const Method& b) { return a.selector() < b.selector(); });

    methods_by_selector_.reserve(methods_.size());
    for (std::size_t at = 0; at < methods_.size(); ++at) methods_by_selector_.add(methods_[at].selector_hash, at);
}

std::string_view Class::package() const { return before_last(name(), '/'); }

const Method* Class::find_method(const Selector& selector, std::uint32_t hash) const {
    const auto found =
        methods_by_selector_.find(hash, [&](std::size_t at) { return methods_[at].selector() == selector; });
    return found ? &methods_[*found] : nullptr;
}

const classfile::FieldInfo* Class::find_field(const Selector& selector) const {
    const auto found = std::ranges::find_if(file_.fields, [&](const classfile::FieldInfo& field) {
        return field.name == selector.name && field.descriptor == selector.descriptor;
    });
    return found == file_.fields.end() ? nullptr : &*found;
}

std::string Class::source_path() const {
    if (file_.source_file.empty()) {
        std::string_view outermost = name();
        while (!enclosing_class(file_, outermost).empty()) outermost = enclosing_class(file_, outermost);
        return std::string(outermost) + ".java";
    }
    // Some compilers record a whole path.
    const std::string_view file_name = after_last(after_last(file_.source_file, '/'), '\\');
    return std::string(package()).append(package().empty() ? "" : "/").append(file_name);
}

}  // namespace fika::program
