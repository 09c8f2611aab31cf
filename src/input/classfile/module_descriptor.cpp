#include "fika/input/classfile/module_descriptor.hpp"

#include <utility>

#include "fika/support/base/error.hpp"

namespace fika::classfile {

ModuleDescriptor read_module_descriptor(const ClassFile& file) {
    constexpr unsigned open = 0x0020;
    constexpr unsigned transitive = 0x0020;
    constexpr unsigned static_phase = 0x0040;
    const auto attribute = file.attributes.find(file.pool, "Module");
    if (!attribute) throw FormatError("a module-info declares no module");
    BigEndianReader reader(*attribute);
    const auto name = [&] { return std::string(file.pool.class_name(reader.u16())); };
    const auto lists = [&](bool has_flags) {
        ModuleDescriptor::Lists all;
        for (unsigned count = reader.u16(); count > 0; --count) {
            std::vector<std::string>& list = all[name()];
            reader.skip(has_flags ? 2 : 0);
            for (unsigned left = reader.u16(); left > 0; --left) list.push_back(name());
        }
        return all;
    };
    ModuleDescriptor module{name(), (reader.u16() & open) != 0};
    reader.skip(2);  // Its version.
    for (unsigned count = reader.u16(); count > 0; --count) {
        std::string required = name();
        const unsigned flags = reader.u16();
        reader.skip(2);
        module.requirements.push_back({std::move(required), (flags & transitive) != 0, (flags & static_phase) != 0});
    }
    module.exports = lists(true);
    module.opens = lists(true);
    reader.skip(std::size_t{2} * reader.u16());  // The services that it uses.
    module.providers = lists(false);
    return module;
}

}  // namespace fika::classfile
