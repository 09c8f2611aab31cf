#include "fika/input/classfile/annotation.hpp"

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

class AnnotationReader {
public:
    AnnotationReader(const ConstantPool& pool, std::string_view bytes, bool on_parameter,
                     std::vector<Annotation>& found)
        : pool_(pool), reader_(bytes), on_parameter_(on_parameter), found_(found) {}

    void read_all() {
        for (unsigned lists = on_parameter_ ? reader_.u8() : 1; lists > 0; --lists) {
            for (unsigned count = reader_.u16(); count > 0; --count) read_annotation(0);
        }
    }

private:
    void read_annotation(unsigned depth) {
        const std::string_view descriptor = pool_.utf8(reader_.u16());
        if (descriptor.size() < 3) throw FormatError("an annotation has no class");
        const std::size_t index = found_.size();
        found_.push_back({descriptor.substr(1, descriptor.size() - 2), {}, on_parameter_});
        for (unsigned count = reader_.u16(); count > 0; --count) read_value(index, pool_.utf8(reader_.u16()), depth);
    }

    void read_value(std::size_t index, std::string_view element, unsigned depth) {
        if (depth > deepest_nesting) throw FormatError("its annotations nest too deeply");
        switch (const auto tag = static_cast<char>(reader_.u8())) {
            case 'e': reader_.skip(2); [[fallthrough]];
            case 's':
            case 'c':
                found_[index].values.push_back({Annotation::Value::Kind{tag}, element, pool_.utf8(reader_.u16())});
                break;
            case '@': read_annotation(depth + 1); break;
            case '[':
                for (unsigned count = reader_.u16(); count > 0; --count) read_value(index, element, depth + 1);
                break;
            default: reader_.skip(2);
        }
    }

    const ConstantPool& pool_;
    BigEndianReader reader_;
    bool on_parameter_;
    std::vector<Annotation>& found_;
};

}  // namespace

std::vector<std::string_view> Annotation::texts(std::string_view element) const {
    std::vector<std::string_view> found;
    for (const Value& value : values) {
        if (value.element == element && value.kind != Value::Kind::type) found.push_back(value.text);
    }
    return found;
}

std::vector<Annotation> runtime_annotations(const ConstantPool& pool, const Attributes& attributes) {
    std::vector<Annotation> found;
    attributes.for_each(pool, [&](std::string_view name, std::string_view content) {
        const bool on_parameter = name == "RuntimeVisibleParameterAnnotations";
        if (on_parameter || name == "RuntimeVisibleAnnotations")
            AnnotationReader(pool, content, on_parameter, found).read_all();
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
