#include "code_edits.hpp"

#include <algorithm>

#include "code_layout.hpp"
#include "fika/support/base/error.hpp"
#include "stack_map.hpp"

namespace fika::worker {
namespace {

using classfile::Offset;

std::uint16_t narrow(std::size_t value) {
    if (value > UINT16_MAX) throw FormatError("probes would need more locals or stack than the JVM allows");
    return static_cast<std::uint16_t>(value);
}

/// The first line and the parameters reach back over the prologue.
std::uint16_t start_of_range(const CodeLayout& layout, Offset old) { return narrow(old == 0 ? 0 : layout.label(old)); }

std::string moved_lines(std::string_view table, const CodeLayout& layout) {
    BigEndianReader in(table);
    Writer out;
    out.u16(in.u16());
    while (!in.at_end()) out.u16(start_of_range(layout, in.u16())).u16(in.u16());
    return out.bytes();
}

std::string moved_variables(std::string_view table, const CodeLayout& layout) {
    constexpr std::size_t name_type_and_slot = 6;
    BigEndianReader in(table);
    Writer out;
    out.u16(in.u16());
    while (!in.at_end()) {
        const Offset old = in.u16();
        const std::uint16_t start = start_of_range(layout, old);
        out.u16(start).u16(narrow(layout.label(old + in.u16()) - start)).raw(in.bytes(name_type_and_slot));
    }
    return out.bytes();
}

std::string moved_frames(std::string_view table, const MapFrame& entry, const CodeLayout& layout) {
    const std::vector<MapFrame> old = read_stack_map(table, entry);
    std::vector<MapFrame> frames;
    const auto add = [&](const MapFrame& frame, Offset offset) { frames.emplace_back(frame).offset = offset; };
    const auto add_islands = [&](const CodeLayout::Islands& islands) {
        for (const auto& [target, position] : islands) {
            const auto found = std::ranges::find(old, target, &MapFrame::offset);
            if (found == old.end()) throw FormatError("its stack map lacks the target of a jump");
            add(*found, position);
        }
    };
    add_islands(layout.leading_islands());
    if (layout.start() > 0 && (old.empty() || layout.label(old.front().offset) > layout.start()))
        add(entry, layout.start());
    for (const MapFrame& frame : old) add(frame, layout.label(frame.offset));
    add_islands(layout.trailing_islands());
    return write_stack_map(frames, entry, [&](Offset made) { return layout.position(made); });
}

}  // namespace

std::string edited_code(const classfile::ClassFile& file, const classfile::MethodInfo& method, const CodeEdits& edits,
                        NewConstants& constants) {
    const classfile::Code& code = method.code;
    const CodeLayout layout(code.bytecode, edits);
    Writer out;
    out.u16(narrow(code.max_stack + CodeEdits::extra_stack)).u16(narrow(code.max_locals + edits.extra_locals));
    out.text(layout.write());

    const std::vector<classfile::Handler> handlers = code.handlers();
    out.u16(narrow(handlers.size()));
    for (const classfile::Handler& handler : handlers) {
        for (const Offset old : {handler.start, handler.end, handler.target}) out.u16(narrow(layout.label(old)));
        out.u16(handler.catch_type);
    }

    // The other attributes hold offsets too, but the JVM never reads them.
    Writer attributes;
    std::size_t count = 0;
    code.attributes.for_each(file.pool, [&](std::string_view name, std::string_view content) {
        std::string moved;
        if (name == "StackMapTable") moved = moved_frames(content, entry_frame(file, method, constants), layout);
        if (name == "LineNumberTable") moved = moved_lines(content, layout);
        if (name == "LocalVariableTable" || name == "LocalVariableTypeTable") moved = moved_variables(content, layout);
        if (moved.empty()) return;
        attributes.u16(constants.utf8(name)).text(moved);
        ++count;
    });
    return out.u16(narrow(count)).raw(attributes.bytes()).bytes();
}

}  // namespace fika::worker
