#include "class_facts.hpp"

namespace fika::select {

std::vector<std::string_view> classes_in_signature(const program::Class& owner, const classfile::Member& member) {
    const classfile::ConstantPool& pool = owner.file().pool;
    std::string_view rest = member.descriptor;
    if (const auto attribute = member.attributes.find(pool, "Signature"); attribute && attribute->size() == 2) {
        const std::uint16_t index = BigEndianReader(*attribute).u16();
        if (pool.tag(index) == classfile::Tag::utf8) rest = pool.utf8(index);
    }
    std::vector<std::string_view> names;
    for (std::size_t at = rest.find_first_of("LT"); at != std::string_view::npos; at = rest.find_first_of("LT")) {
        const std::string_view name = rest.substr(at + 1, rest.find_first_of(";<:", at) - at - 1);
        if (rest[at] == 'L' && !name.empty()) names.push_back(name);
        rest.remove_prefix(at + 1 + name.size());
    }
    return names;
}

std::vector<const program::Class*> lineage_of(const program::Program& program, const program::Class& type) {
    const program::Lineage& lineage = program.lineage(type);
    std::vector<const program::Class*> all = lineage.classes;
    all.insert(all.end(), lineage.interfaces.begin(), lineage.interfaces.end());
    return all;
}

}  // namespace fika::select
