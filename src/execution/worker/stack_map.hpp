#pragma once

#include <functional>
#include <vector>

#include "assembler.hpp"

namespace fika::worker {

/// An entry of a StackMapTable, spelled out in full so that it can move (JVMS 4.7.4).
struct MapFrame {
    struct Value {
        std::uint8_t tag = 0;
        std::uint16_t data = 0;  ///< An object's class in the pool, or the offset of the `new` that made it.

        bool operator==(const Value&) const = default;
    };

    classfile::Offset offset = 0;
    std::vector<Value> locals;
    std::vector<Value> stack;
};

/// The frame that a method starts with, which its table leaves unsaid.
MapFrame entry_frame(const classfile::ClassFile& file, const classfile::MethodInfo& method, NewConstants& constants);

/// Throws FormatError.
std::vector<MapFrame> read_stack_map(std::string_view table, const MapFrame& entry);

/// The frames must be in order. `moved` says where a `new` instruction now is.
std::string write_stack_map(const std::vector<MapFrame>& frames, const MapFrame& entry,
                            const std::function<classfile::Offset(classfile::Offset)>& moved);

}  // namespace fika::worker
