#include "fika/evidence/excerpts/used_classes.hpp"

#include <algorithm>
#include <map>

#include "fika/input/source/java_text.hpp"
#include "fika/input/source/tokens.hpp"
#include "fika/model/program/original_names.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::excerpts {
namespace {

/// From a word in the source of a class to the class that it stands for, or of which it is a static member.
class Vocabulary {
public:
    Vocabulary(const classfile::ClassFile& file, const Records& records, FileId source) {
        for (const ImportId id : records.imports_by_file[source]) {
            for (const source::Import& import : source::declared_imports(records.imports[id])) {
                const bool is_member = import.modifier == "static";
                classes_.emplace(import.alias.empty() ? after_last(import.name, '.') : import.alias,
                                 is_member ? before_last(import.name, '.') : import.name);
            }
        }
        classes_.erase("*");
        // The class file has those that need no import line of their own.
        for (std::size_t index = 1; index < file.pool.size(); ++index) {
            const auto entry = static_cast<std::uint16_t>(index);
            if (file.pool.tag(entry) != classfile::Tag::class_) continue;
            const std::string_view name = file.pool.class_name(entry);
            add(name.starts_with('[') ? classfile::Type{name}.class_name() : name);
        }
        for (const classfile::FieldInfo& field : file.fields) add(classfile::Type{field.descriptor}.class_name());
        for (const classfile::MethodInfo& method : file.methods) {
            const classfile::MethodType type = classfile::parse_method_type(method.descriptor);
            add(type.result.class_name());
            for (const classfile::Type parameter : type.parameters) add(parameter.class_name());
        }
    }

    void add_used_in(std::string_view text, std::vector<std::string>& names) const {
        for (const std::string_view token : source::code_tokens(text)) {
            if (const auto found = classes_.find(token); found != classes_.end()) names.push_back(found->second);
        }
        sort_unique(names);
    }

private:
    void add(std::string_view class_name) {
        const std::string name = program::original_name(class_name);
        if (!name.empty()) classes_.emplace(after_last(name, '.'), name);
    }

    std::map<std::string, std::string, std::less<>> classes_;
};

}  // namespace

UsedClasses::UsedClasses(const program::Program& program, const reach::Sites& sites, const Records& records,
                         const Workers& workers)
    : program_(program), records_(records), by_excerpt_(records.excerpts.size()), by_setup_(records.setups.size()) {
    struct Texts {
        std::vector<ExcerptId> excerpts;
        SetupId setup;
    };
    std::vector<Texts> by_class(program.classes().size());
    for (std::size_t at = 0; at < records.excerpts.size(); ++at)
        by_class[program[records.excerpts[ExcerptId(at)].method].owner->id().index()].excerpts.emplace_back(at);
    for (const Approach& approach : records.approaches)
        by_class[program[approach.entry_point].owner->id().index()].setup = approach.setup;

    workers.for_each(by_class.size(), [&](std::size_t at) {
        const Texts& texts = by_class[at];
        if (texts.excerpts.empty()) return;
        const classfile::ClassFile& file = program.classes()[at]->file();
        const Vocabulary vocabulary(file, records, records.excerpts[texts.excerpts.front()].file);
        for (const ExcerptId id : texts.excerpts) {
            by_excerpt_[id.index()] = {program::original_name(file.name)};
            for (const Excerpt::Part& part : records.excerpts[id].parts)
                vocabulary.add_used_in(records.texts[part.text], by_excerpt_[id.index()]);
        }
        if (!texts.setup) return;
        const Setup& setup = records.setups[texts.setup];
        for (const std::vector<TextId>* members : {&setup.constructors, &setup.fields, &setup.setters}) {
            for (const TextId id : *members) vocabulary.add_used_in(records.texts[id], by_setup_[texts.setup.index()]);
        }
    });
    for (const Goal& goal : records.goals)
        targets_.push_back(program::original_name(sites[goal.sites.front()].target.owner));
}

std::vector<std::string_view> UsedClasses::of(const Record& record) const {
    const Approach& approach = records_.approaches[record.approach];
    const Names& of_setup = by_setup_[approach.setup.index()];
    std::vector<std::string_view> names(of_setup.begin(), of_setup.end());
    names.emplace_back(targets_[record.goal.index()]);
    for (const ExcerptId id : records_.path_of(record))
        names.insert(names.end(), by_excerpt_[id.index()].begin(), by_excerpt_[id.index()].end());

    const std::string package = replaced(program_[approach.entry_point].owner->package(), '/', '.');
    std::erase_if(names, [&](std::string_view name) {
        return name.starts_with("java.") || !contains(name, ".") || before_last(name, '.') == package;
    });
    sort_unique(names);
    return names;
}

}  // namespace fika::excerpts
