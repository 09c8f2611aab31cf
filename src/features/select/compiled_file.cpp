#include <fmt/core.h>

#include "diff.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/model/sourcemap/declarations.hpp"
#include "words.hpp"

namespace fika::select {

ClassesBySource::ClassesBySource(const program::Program& program, const Layout& layout)
    : program_(program), layout_(layout) {
    for (const program::Class* type : program.classes()) {
        const std::string_view name = type->file().source_file;
        if (!name.empty() && !name.ends_with(".java")) by_file_name_[std::string(name)].push_back(type);
    }
}

std::vector<const program::Class*> ClassesBySource::of(std::string_view path, const JavaFile& file) const {
    std::vector<std::string> names;
    for (const Declared& declared : file.declared) {
        if (declared.kind == Change::Kind::type) names.push_back(declared.type);
    }
    // The class of a file that declares none is named after the file.
    if (!file.loose.empty())
        names.push_back(file.package + (file.package.empty() ? "" : "/") + std::string(stem_of(path)));
    std::vector<const program::Class*> classes;
    for (const std::string& name : names) {
        for (const program::Class* type : program_.namesakes(name)) {
            if (layout_.may_be_source_of(path, *type)) classes.push_back(type);
        }
    }
    return classes;
}

std::vector<const program::Class*> ClassesBySource::of(std::string_view path, std::string_view text) const {
    std::vector<const program::Class*> classes;
    if (const auto* namesakes = lookup(by_file_name_, std::string(after_last(path, '/')))) {
        for (const program::Class* type : *namesakes) {
            if (contains(text, after_last(type->package(), '/')) && layout_.may_be_source_of(path, *type))
                classes.push_back(type);
        }
    }
    return classes;
}

std::vector<CompiledFile> CompiledFile::of(const program::Program& program, const JavaFile& file,
                                           std::span<const program::Class* const> classes) {
    std::vector<CompiledFile> all;
    for (const program::Class* type : classes) {
        if (std::ranges::count(all, type->artifact(), &CompiledFile::artifact_) == 0)
            all.push_back(CompiledFile(program.from(*type), file, type->artifact()));
    }
    if (all.empty()) all.push_back(CompiledFile(program, file, {}));
    return all;
}

CompiledFile::CompiledFile(const program::Program& program, const JavaFile& file, program::ArtifactId artifact)
    : program_(program), file_(file), artifact_(artifact) {
    source::Declarations declarations(program, file.outline);
    for (const Declared& declared : file.declared) {
        const program::Class* type = declared.kind == Change::Kind::type ? type_of(declared) : nullptr;
        if (type == nullptr) continue;
        for (const program::Method& method : type->methods()) {
            if (method.access().is_synthetic()) continue;
            const source::Declaration found = declarations.find(method);
            if (!found.member) continue;
            methods_[found.member] = &method;
            if (!found.lines_fit && moved_.empty()) moved_ = method.name();
        }
    }
}

const program::Class* CompiledFile::type_of(const Declared& declared) const {
    const auto namesakes = program_.namesakes(declared.type);
    const auto found = std::ranges::find(namesakes, artifact_, &program::Class::artifact);
    return found != namesakes.end() ? *found : nullptr;
}

std::vector<Code> CompiledFile::code_of(const Declared& declared) const {
    const program::Class* type = type_of(declared);
    if (type == nullptr) return {};
    if (declared.kind != Change::Kind::method) return {{type}};
    if (const auto found = methods_.find(declared.member); found != methods_.end()) return {Code::of(*found->second)};

    // Types are not resolved, so two overloads can look alike.
    const std::size_t count = file_.outline.members[declared.member].parameters.size();
    std::vector<Code> candidates;
    for (const program::Method& method : type->methods()) {
        if (method.name() != declared.names.front()) continue;
        const std::size_t actual = classfile::parse_method_type(method.descriptor()).parameters.size();
        if (actual == count || (method.info->is_constructor() && actual > count))
            candidates.push_back(Code::of(method));
    }
    return candidates;
}

std::string CompiledFile::misfit() const {
    for (const Declared& declared : file_.declared) {
        const std::string_view simple = after_last(declared.type, '/');
        const program::Class* type = type_of(declared);
        if (type == nullptr) return fmt::format("there is no class {}", simple);
        const auto is_declared = [&](const classfile::FieldInfo& field) {
            return field.name == declared.names.front();
        };
        const bool lacks_field = declared.kind == Change::Kind::field && is_name_byte(declared.label[0]) &&
                                 !contains(file_.outline.members[declared.member].text, "\\u") &&
                                 std::ranges::none_of(type->file().fields, is_declared);
        if (lacks_field || code_of(declared).empty())
            return fmt::format("the class {} lacks {}", simple, declared.label);
    }
    return moved_.empty() ? "" : fmt::format("{} was compiled from other lines", moved_);
}

std::vector<std::string> constants_of(const program::Class& type) {
    std::vector<std::string> names;
    for (const classfile::FieldInfo& field : type.file().fields) {
        if (field.constant_value != 0) names.emplace_back(field.name);
    }
    return names;
}

}  // namespace fika::select
