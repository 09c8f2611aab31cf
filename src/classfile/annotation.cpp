#include "fika/classfile/annotation.hpp"

#include "fika/base/error.hpp"

namespace fika::classfile {
namespace {

constexpr unsigned deepest_nesting = 64;

void skip_value(BigEndianReader& reader, unsigned depth);

void skip_named_values(BigEndianReader& reader, unsigned depth) {
    for (unsigned count = reader.u16(); count > 0; --count) {
        reader.skip(2);
        skip_value(reader, depth);
    }
}

void skip_value(BigEndianReader& reader, unsigned depth) {
    if (depth > deepest_nesting) throw FormatError("its annotations nest too deeply");
    switch (reader.u8()) {
        case 'e': reader.skip(4); break;
        case '@':
            reader.skip(2);
            skip_named_values(reader, depth + 1);
            break;
        case '[':
            for (unsigned count = reader.u16(); count > 0; --count) skip_value(reader, depth + 1);
            break;
        default: reader.skip(2);
    }
}

}  // namespace

std::vector<std::string_view> annotation_types(const ConstantPool& pool, const Attributes& attributes) {
    std::vector<std::string_view> types;
    attributes.for_each(pool, [&](std::string_view name, std::string_view content) {
        if (name != "RuntimeVisibleAnnotations" && name != "RuntimeInvisibleAnnotations") return;
        BigEndianReader reader(content);
        for (unsigned count = reader.u16(); count > 0; --count) {
            types.push_back(pool.utf8(reader.u16()));
            skip_named_values(reader, 0);
        }
    });
    return types;
}

}  // namespace fika::classfile
