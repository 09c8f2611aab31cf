#include "fika/input/classfile/annotation.hpp"

#include "fika/input/classfile/element_value.hpp"
#include "fika/support/base/error.hpp"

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

ElementValue read_value(const ConstantPool& pool, BigEndianReader& reader, char tag, unsigned depth) {
    if (depth > deepest_nesting) throw FormatError("its annotations nest too deeply");
    ElementValue value{tag};
    if (tag == '@' || tag == 'e' || tag == 'c') value.type = pool.utf8(reader.u16());
    if (tag == '@' && value.type.size() < 3) throw FormatError("an annotation has no class");
    if (tag == 's' || tag == 'e') {
        value.text = pool.utf8(reader.u16());
    } else if (tag == '@' || tag == '[') {
        for (unsigned count = reader.u16(); count > 0; --count) {
            const std::string_view element = tag == '@' ? pool.utf8(reader.u16()) : std::string_view();
            value.parts.push_back(read_value(pool, reader, static_cast<char>(reader.u8()), depth + 1));
            value.parts.back().element = element;
        }
    } else if (tag != 'c') {
        value.bits = pool.number_bits(reader.u16());
    }
    return value;
}

/// What says which type an annotation is on (JVMS 4.7.20).
void skip_type_target(BigEndianReader& reader) {
    const unsigned target = reader.u8();
    if (target == 0x40 || target == 0x41) {
        reader.skip(6U * reader.u16());
    } else if (target <= 0x01 || target == 0x16) {
        reader.skip(1);
    } else if (target < 0x13 || target > 0x15) {
        reader.skip(target >= 0x47 ? 3 : 2);
    }
    reader.skip(2U * reader.u8());
}

void flatten(const ElementValue& annotation, bool on_parameter, std::vector<Annotation>& found);

void add_value(const ElementValue& value, std::string_view element, std::size_t index, std::vector<Annotation>& found) {
    if (value.tag == '@') {
        flatten(value, found[index].on_parameter, found);
    } else if (value.tag == '[') {
        for (const ElementValue& part : value.parts) add_value(part, element, index, found);
    } else if (value.tag == 's' || value.tag == 'e' || value.tag == 'c') {
        found[index].values.push_back(
            {Annotation::Value::Kind{value.tag}, element, value.tag == 'c' ? value.type : value.text});
    }
}

void flatten(const ElementValue& annotation, bool on_parameter, std::vector<Annotation>& found) {
    const std::size_t index = found.size();
    found.push_back({annotation.type.substr(1, annotation.type.size() - 2), {}, on_parameter});
    for (const ElementValue& value : annotation.parts) add_value(value, value.element, index, found);
}

}  // namespace

std::vector<std::string_view> Annotation::texts(std::string_view element) const {
    std::vector<std::string_view> found;
    for (const Value& value : values) {
        if (value.element == element && value.kind != Value::Kind::type) found.push_back(value.text);
    }
    return found;
}

std::vector<ElementValue> element_values(const ConstantPool& pool, std::string_view attribute,
                                         std::string_view content) {
    BigEndianReader reader(content);
    if (attribute == "AnnotationDefault") return {read_value(pool, reader, static_cast<char>(reader.u8()), 0)};
    const bool on_parameters = attribute == "RuntimeVisibleParameterAnnotations";
    const bool on_types = attribute == "RuntimeVisibleTypeAnnotations";
    std::vector<ElementValue> found;
    if (!on_parameters && !on_types && attribute != "RuntimeVisibleAnnotations") return found;
    for (unsigned lists = on_parameters ? reader.u8() : 1; lists > 0; --lists) {
        for (unsigned count = reader.u16(); count > 0; --count) {
            if (on_types) skip_type_target(reader);
            found.push_back(read_value(pool, reader, '@', 0));
        }
    }
    return found;
}

std::vector<Annotation> runtime_annotations(const ConstantPool& pool, const Attributes& attributes) {
    std::vector<Annotation> found;
    attributes.for_each(pool, [&](std::string_view name, std::string_view content) {
        const bool on_parameter = name == "RuntimeVisibleParameterAnnotations";
        if (!on_parameter && name != "RuntimeVisibleAnnotations") return;
        for (const ElementValue& annotation : element_values(pool, name, content))
            flatten(annotation, on_parameter, found);
    });
    return found;
}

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
