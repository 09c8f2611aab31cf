#include "class_editor.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"

namespace fika::worker {
namespace {

constexpr std::size_t pool_count_offset = 8;
/// The count of the methods, then the first one's flags, name, descriptor and count of attributes.
constexpr std::size_t before_first_attributes = 10;

/// An attribute's content, together with the length before it.
std::string_view with_length(std::string_view content) { return {content.data() - 4, content.size() + 4}; }

std::string_view end_of(std::string_view part) { return part.substr(part.size()); }

std::string count_of(std::size_t count) {
    if (count > UINT16_MAX) throw FormatError("probes would give it more constants than the JVM allows");
    return Writer().u16(static_cast<std::uint16_t>(count)).bytes();
}

}  // namespace

void ClassEditor::edit(const classfile::MethodInfo& method, const CodeEdits& edits) {
    if (edits.empty()) return;
    const std::string code = edited_code(file_, method, edits, constants_);
    splices_.push_back({with_length(method.attributes.find(file_.pool, "Code").value()), Writer().text(code).bytes()});
}

std::uint16_t ClassEditor::add_method(std::string_view prefix, std::string_view descriptor, const Writer& code,
                                      unsigned slots) {
    constexpr std::uint16_t private_static = 0x000A;
    const std::string name = fmt::format("{}{}", prefix, method_count_++);
    Writer content;
    content.raw(count_of(slots)).raw(count_of(slots)).text(code.bytes()).u16(0).u16(0);
    methods_.u16(private_static | classfile::Access::synthetic);
    methods_.u16(constants_.utf8(name)).u16(constants_.utf8(descriptor));
    methods_.u16(1).u16(constants_.utf8("Code")).text(content.bytes());
    return constants_.static_handle(constants_.method({file_.name, name, descriptor}, file_.access.is_interface()));
}

std::uint16_t ClassEditor::add_bootstrap_method(const classfile::BootstrapMethod& method) {
    bootstrap_methods_.u16(method.handle).raw(count_of(method.arguments.size()));
    for (const std::uint16_t argument : method.arguments) bootstrap_methods_.u16(argument);
    return static_cast<std::uint16_t>(bootstrap_count_++);
}

std::string ClassEditor::bytes() const {
    const std::string_view original = file_.bytes.view();
    std::vector<Splice> splices = splices_;
    BigEndianReader after_pool(original, pool_count_offset);
    static_cast<void>(classfile::ConstantPool(after_pool));
    splices.push_back({original.substr(pool_count_offset, 2), count_of(constants_.count())});
    splices.push_back({after_pool.rest().substr(0, 0), constants_.bytes()});
    if (methods_.size() > 0) {
        const char* count = file_.methods.front().attributes.bytes.data() - before_first_attributes;
        splices.push_back({{count, 2}, count_of(method_count_)});
        splices.push_back({end_of(file_.methods.back().attributes.bytes), methods_.bytes()});
    }
    if (bootstrap_methods_.size() > 0) {
        const std::string_view old = file_.attributes.find(file_.pool, "BootstrapMethods").value();
        const std::string table = count_of(bootstrap_count_).append(old.substr(2)) + bootstrap_methods_.bytes();
        splices.push_back({with_length(old), Writer().text(table).bytes()});
    }

    std::ranges::sort(splices, {}, [](const Splice& splice) { return splice.old.data(); });
    std::string edited;
    const char* copied = original.data();
    for (const Splice& splice : splices) {
        edited.append(copied, splice.old.data()).append(splice.text);
        copied = end_of(splice.old).data();
    }
    return edited.append(copied, end_of(original).data());
}

}  // namespace fika::worker
