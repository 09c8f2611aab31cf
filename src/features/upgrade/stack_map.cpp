#include "stack_map.hpp"

#include "fika/input/classfile/descriptor.hpp"

namespace fika::upgrade {
namespace {

struct VerificationType {
    std::string_view name;
    unsigned slots = 1;
};

using VerificationTypes = std::vector<VerificationType>;

VerificationTypes parameters_of(const program::Method& method) {
    VerificationTypes types;
    if (!method.access().is_static()) types.push_back({method.owner->name()});
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor()).parameters)
        types.push_back({type.dimensions() > 0 ? type.descriptor : type.class_name(), type.slots()});
    return types;
}

void read_types(const classfile::ConstantPool& pool, BigEndianReader& reader, unsigned count,
                VerificationTypes& types) {
    enum : std::uint8_t { double_type = 3, long_type = 4, object = 7, uninitialised = 8 };
    for (; count > 0; --count) {
        const std::uint8_t tag = reader.u8();
        if (tag == uninitialised) reader.skip(2);
        types.push_back({tag == object ? pool.class_name(reader.u16()) : std::string_view(),
                         tag == double_type || tag == long_type ? 2U : 1U});
    }
}

std::vector<std::string_view> slots_of(const VerificationTypes& types) {
    std::vector<std::string_view> slots;
    for (const VerificationType& type : types) slots.insert(slots.end(), type.slots, type.name);
    return slots;
}

}  // namespace

DeclaredFrame first_frame(const program::Method& method) { return {slots_of(parameters_of(method)), {}}; }

std::map<classfile::Offset, DeclaredFrame> read_stack_map(const program::Method& method) {
    enum : std::uint8_t {
        first_with_item = 64,
        first_reserved = 128,
        extended_with_item = 247,
        same = 251,
        full = 255
    };
    const classfile::ConstantPool& pool = method.owner->file().pool;
    const auto table = method.code().attributes.find(pool, "StackMapTable");
    std::map<classfile::Offset, DeclaredFrame> frames;
    if (!table) return frames;
    VerificationTypes locals = parameters_of(method);
    classfile::Offset next = 0;
    for (BigEndianReader reader(*table, 2); !reader.at_end();) {
        const unsigned form = reader.u8();
        const classfile::Offset offset = next + (form < first_reserved ? form % first_with_item : reader.u16());
        next = offset + 1;
        VerificationTypes stack;
        if (form == full) {
            locals.clear();
            read_types(pool, reader, reader.u16(), locals);
            read_types(pool, reader, reader.u16(), stack);
        } else if (form >= same) {
            read_types(pool, reader, form - same, locals);
        } else if (form > extended_with_item) {
            locals.resize(locals.size() - std::min<std::size_t>(locals.size(), same - form));
        } else if (form >= first_with_item) {
            read_types(pool, reader, 1, stack);
        }
        frames[offset] = {slots_of(locals), slots_of(stack)};
    }
    return frames;
}

}  // namespace fika::upgrade
