#include "stack_map.hpp"

#include "fika/support/base/error.hpp"

namespace fika::worker {
namespace {

enum ValueTag : std::uint8_t { int_tag = 1, float_tag, double_tag, long_tag, new_this_tag = 6, object_tag, new_tag };

enum FrameType : std::uint8_t {
    one_on_stack = 64,
    reserved_frame = 128,
    one_on_stack_far = 247,
    same_far = 251,  ///< The three types below it drop locals, and the three above add some.
    full_frame = 255,
};

MapFrame::Value value_of(classfile::Type type, NewConstants& constants) {
    switch (type.descriptor[0]) {
        case 'L': return {object_tag, constants.class_name(type.class_name())};
        case '[': return {object_tag, constants.class_name(type.descriptor)};
        case 'F': return {float_tag};
        case 'D': return {double_tag};
        case 'J': return {long_tag};
        default: return {int_tag};
    }
}

void read_values(BigEndianReader& reader, std::size_t count, std::vector<MapFrame::Value>& values) {
    for (; count > 0; --count) {
        MapFrame::Value& value = values.emplace_back(MapFrame::Value{reader.u8()});
        if (value.tag >= object_tag) value.data = reader.u16();
    }
}

}  // namespace

MapFrame entry_frame(const classfile::ClassFile& file, const classfile::MethodInfo& method, NewConstants& constants) {
    MapFrame frame;
    if (method.is_constructor() && !file.super_name.empty()) {
        frame.locals.push_back({new_this_tag});
    } else if (!method.access.is_static()) {
        frame.locals.push_back({object_tag, constants.class_name(file.name)});
    }
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor).parameters)
        frame.locals.push_back(value_of(type, constants));
    return frame;
}

std::vector<MapFrame> read_stack_map(std::string_view table, const MapFrame& entry) {
    BigEndianReader reader(table);
    std::vector<MapFrame> frames;
    MapFrame frame = entry;
    for (unsigned left = reader.u16(); left > 0; --left) {
        const unsigned type = reader.u8();
        if (type >= reserved_frame && type < one_on_stack_far) throw FormatError("its stack map has an unknown frame");
        frame.offset += (type < reserved_frame ? type % one_on_stack : reader.u16()) + (frames.empty() ? 0 : 1);
        frame.stack.clear();
        if (type == full_frame) {
            frame.locals.clear();
            read_values(reader, reader.u16(), frame.locals);
            read_values(reader, reader.u16(), frame.stack);
        } else if (type > same_far) {
            read_values(reader, type - same_far, frame.locals);
        } else if (type > one_on_stack_far) {
            if (same_far - type > frame.locals.size()) throw FormatError("its stack map drops locals that it lacks");
            frame.locals.resize(frame.locals.size() - (same_far - type));
        } else if (type >= one_on_stack) {
            read_values(reader, 1, frame.stack);
        }
        frames.push_back(frame);
    }
    return frames;
}

std::string write_stack_map(const std::vector<MapFrame>& frames, const MapFrame& entry,
                            const std::function<classfile::Offset(classfile::Offset)>& moved) {
    Writer out;
    const auto count = [&](std::size_t number) { out.u16(static_cast<std::uint16_t>(number)); };
    const auto write_values = [&](const std::vector<MapFrame::Value>& values) {
        for (const MapFrame::Value value : values) {
            out.u8(value.tag);
            if (value.tag >= object_tag) count(value.tag == new_tag ? moved(value.data) : value.data);
        }
    };
    count(frames.size());
    const MapFrame* previous = &entry;
    for (const MapFrame& frame : frames) {
        const bool brief = frame.locals == previous->locals && frame.stack.size() <= 1;
        out.u8(!brief ? full_frame : frame.stack.empty() ? same_far : one_on_stack_far);
        count(previous == &entry ? frame.offset : frame.offset - previous->offset - 1);
        if (!brief) {
            count(frame.locals.size());
            write_values(frame.locals);
            count(frame.stack.size());
        }
        write_values(frame.stack);
        previous = &frame;
    }
    return out.bytes();
}

}  // namespace fika::worker
