#include "parameters.hpp"

#include <algorithm>
#include <span>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::source {
namespace {

std::optional<int> type_fit(const classfile::ClassFile& file, classfile::Type actual, const Parameter& declared) {
    if (actual.dimensions() != declared.dimensions) return {};
    const std::string_view name = actual.class_name();
    if (name.empty()) return actual.primitive_name() == declared.type ? std::optional(0) : std::nullopt;

    // Old compilers leave out of InnerClasses the classes that only descriptors mention.
    const std::string_view simple = after_last(declared.type, '.');
    if (simple != after_last(name, '/') && simple != after_last(name, '$') && simple != simple_name(file, name))
        return {};
    if (simple == declared.type) return 0;
    // A nested class can also be named through a subclass of its outer class.
    const std::string dotted = '.' + replaced(replaced(name, '/', '.'), '$', '.');
    return dotted.ends_with('.' + declared.type) ? 1 : -1;
}

std::optional<int> types_fit(const classfile::ClassFile& file, std::span<const classfile::Type> actual,
                             const std::vector<Parameter>& declared) {
    int sum = 0;
    for (std::size_t at = 0; at < declared.size(); ++at) {
        const std::optional<int> fit = type_fit(file, actual[at], declared[at]);
        if (!fit) return {};
        sum += *fit;
    }
    return sum;
}

/// An enum's constructor is first given a name and an ordinal, and an inner class's its outer instance.
std::size_t hidden_leading(const classfile::ClassFile& file) {
    if (file.access.is_enum()) return 2;
    const classfile::InnerClass* inner = file.find_inner_class(file.name);
    return inner != nullptr && !inner->access.is_static() ? 1 : 0;
}

}  // namespace

std::optional<int> parameter_fit(const program::Method& method, const std::vector<Parameter>& declared) {
    const classfile::ClassFile& file = method.owner->file();
    const std::vector<classfile::Type> types = classfile::parse_method_type(method.descriptor()).parameters;
    const std::span<const classfile::Type> actual = types;
    const std::size_t leading = method.info->is_constructor() ? hidden_leading(file) : 0;
    if (!method.info->is_constructor() || file.access.is_enum() || !is_local(*method.owner)) {
        if (actual.size() != leading + declared.size()) return {};
        return types_fit(file, actual.subspan(leading), declared);
    }

    // A local class has an outer instance unless its place is static, and is last given the variables it captures.
    const auto captured = static_cast<std::size_t>(
        std::ranges::count_if(file.fields, [](const auto& field) { return field.name.starts_with("val$"); }));
    const bool may_have_outer = !actual.empty() && actual.front().class_name() == file.enclosing_method.owner;
    std::optional<int> best;
    for (std::size_t skipped = 0; skipped <= (may_have_outer ? leading : 0); ++skipped) {
        if (actual.size() < skipped + declared.size() + captured) continue;
        const auto unexplained = static_cast<int>(actual.size() - skipped - declared.size() - captured);
        if (const std::optional<int> fit = types_fit(file, actual.subspan(skipped), declared)) {
            best = std::max(best, std::optional(*fit - 256 * unexplained));
        }
    }
    return best;
}

}  // namespace fika::source
