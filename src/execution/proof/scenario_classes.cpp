#include "scenario_classes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/frameworks/tests.hpp"
#include "fika/model/program/resolution.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::proof {
namespace {

using classfile::ClassFile;
using classfile::MemberRef;
using classfile::Tag;

/// An override with other types than the method that it overrides is called through a bridge, which has those.
bool answers_to(const program::Method& method, const MemberRef& ref) {
    if (ref.name != method.name()) return false;
    if (ref.descriptor == method.descriptor()) return true;
    const auto arity = [](std::string_view type) { return classfile::parse_method_type(type).parameters.size(); };
    const auto is_named_bridge = [&](const program::Method& other) {
        return other.access().is_bridge() && other.name() == ref.name && other.descriptor() == ref.descriptor &&
               other.access().is_public() == method.access().is_public();
    };
    return method.is_virtual() && arity(ref.descriptor) == arity(method.descriptor()) &&
           std::ranges::any_of(method.owner->methods(), is_named_bridge);
}

std::vector<std::uint16_t> constants_of(const ClassFile& file, Tag tag) {
    std::vector<std::uint16_t> indexes;
    for (std::uint16_t index = 1; index < file.pool.size(); ++index) {
        if (file.pool.tag(index) == tag) indexes.push_back(index);
    }
    return indexes;
}

}  // namespace

ScenarioClasses::ScenarioClasses(const worker::Classes& classes, const program::Program& program) : program_(program) {
    for (const worker::ClassBytes& type : classes) add(classfile::parse(Buffer({}, type.bytes)));
}

void ScenarioClasses::adopt_helpers(const worker::Classes& insiders) {
    for (const worker::ClassBytes& type : insiders) {
        ClassFile file = classfile::parse(Buffer({}, type.bytes));
        // A library may share a package with the project, but only a helper was compiled against it.
        bool is_helper = program_.provenance(file.name).origin != program::Origin::dependency;
        for (const std::uint16_t index : constants_of(file, Tag::class_))
            is_helper = is_helper || program_.find_in_project(file.pool.class_name(index)) != nullptr;
        if (is_helper) add(std::move(file));
    }
}

void ScenarioClasses::add(ClassFile file) {
    for (const Tag tag : {Tag::method, Tag::interface_method}) {
        for (const std::uint16_t index : constants_of(file, tag)) named_.push_back(file.pool.member(index));
    }
    for (const std::uint16_t index : constants_of(file, Tag::method_handle))
        referred_.push_back(file.pool.member(file.pool.method_handle(index).member));
    for (const classfile::MethodInfo& method : file.methods) {
        for (const classfile::Instruction& instruction : method.code.instructions()) {
            if (instruction.opcode == classfile::Opcode::getfield || instruction.opcode == classfile::Opcode::getstatic)
                read_.push_back(file.pool.member(instruction.pool_index()));
        }
    }
    files_.push_back(std::move(file));
}

std::vector<worker::TestSelector> ScenarioClasses::tests() const {
    std::vector<std::pair<classfile::Line, worker::TestSelector>> found;
    for (const ClassFile& file : files_) {
        const frameworks::Tests tests = frameworks::find_tests(file, program_, [&](auto name) { return find(name); });
        if (!tests.is_test_class || !tests.is_certain) continue;
        std::vector<std::string_view> seen;
        for (const auto& [owner, method] : tests.methods) {
            if (find(owner->name) == nullptr || std::ranges::count(seen, method->name) > 0) continue;
            seen.push_back(method->name);
            found.emplace_back(classfile::LineTable(*owner, *method).line_at(0).value_or(0),
                               worker::TestSelector{replaced(file.name, '/', '.'), std::string(method->name)});
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& test) { return test.first; });
    std::vector<worker::TestSelector> selectors;
    for (auto& test : found) selectors.push_back(std::move(test.second));
    return selectors;
}

std::string ScenarioClasses::refusal() const {
    for (const ClassFile& file : files_) {
        // A scenario may already have been copied among the tests, and compiled there.
        const program::Origin origin = program_.provenance(file.name).origin;
        if (origin != program::Origin::missing && origin != program::Origin::test) {
            return fmt::format("it defines {}, which would take the place of the real class",
                               replaced(file.name, '/', '.'));
        }
        for (const std::uint16_t index : constants_of(file, Tag::utf8)) {
            for (const std::string_view mark : {"fika/runtime", "fika.runtime", "fika$reference"}) {
                if (contains(file.pool.utf8(index), mark)) return "it names the classes that watch it";
            }
        }
    }
    return {};
}

bool ScenarioClasses::defines(std::string_view name) const { return find(replaced(name, '.', '/')) != nullptr; }

bool ScenarioClasses::reflects() const {
    return std::ranges::any_of(named_, [](const MemberRef& ref) {
        return ref.owner == "java/lang/invoke/MethodHandles$Lookup" ||
               (ref.owner == "java/lang/reflect/Method" && ref.name == "invoke") ||
               (ref.owner == "java/lang/reflect/Field" && ref.name == "get") ||
               (ref.name == "newInstance" &&
                (ref.owner == "java/lang/reflect/Constructor" || ref.owner == "java/lang/Class"));
    });
}

std::vector<std::string_view> ScenarioClasses::types_of_hidden_fields() const {
    std::vector<std::string_view> types;
    for (const MemberRef& ref : read_) {
        if (program_.find_in_project(ref.owner) == nullptr) continue;
        const classfile::FieldInfo* field = resolve_field(program_, ref).member;
        if (field != nullptr && !field->access.is_public())
            types.push_back(classfile::Type{ref.descriptor}.class_name());
    }
    return types;
}

bool ScenarioClasses::mocks_constructors() const {
    return std::ranges::any_of(
        named_, [](const MemberRef& ref) { return means(ref.name, frameworks::Meaning::mocks_constructor); });
}

bool ScenarioClasses::fits(const std::vector<MemberRef>& refs, const program::Method& method) const {
    return std::ranges::any_of(refs, [&](const MemberRef& ref) {
        if (!answers_to(method, ref)) return false;
        if (ref.owner == method.owner->name()) return true;
        if (ref.name.starts_with('<') || method.access().is_private()) return false;
        std::string_view owner = ref.owner;
        while (const ClassFile* own = find(owner)) owner = own->super_name;
        const program::Class* type = program_.find(owner);
        return type == nullptr || program_.lineage(*type).includes(*method.owner) ||
               (method.is_virtual() && program_.lineage(*method.owner).includes(*type));
    });
}

const ClassFile* ScenarioClasses::find(std::string_view name) const {
    const auto found = std::ranges::find(files_, name, &ClassFile::name);
    return found == files_.end() ? nullptr : &*found;
}

}  // namespace fika::proof
