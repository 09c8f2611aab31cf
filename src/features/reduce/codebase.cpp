#include "codebase.hpp"

#include <map>

#include "fika/input/source/structure.hpp"
#include "fika/model/program/subtypes.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reduce {
namespace {

using program::Class;

std::vector<std::string_view> words_of(const Unit& unit) {
    std::vector<std::string_view> words;
    if (unit.source) words = source::words_in(unit.source->text);
    for (const Class* type : unit.classes) {
        const classfile::ConstantPool& pool = type->file().pool;
        for (std::uint16_t index = 1; index < pool.size(); ++index) {
            if (pool.tag(index) == classfile::Tag::utf8) words.push_back(pool.utf8(index));
        }
    }
    sort_unique(words);
    return words;
}

/// Calls `visit` with the word itself, and with each name that it holds if it is a descriptor or a signature.
template <typename Visit>
void for_each_class_name(std::string_view word, const Visit& visit) {
    visit(word);
    for (std::size_t end = word.find_first_of(";<"); end != std::string_view::npos; end = word.find_first_of(";<")) {
        for (std::size_t start = word.find('L'); start < end; start = word.find('L', start + 1)) {
            visit(word.substr(start + 1, end - start - 1));
        }
        word.remove_prefix(end + 1);
    }
}

bool ends_with_path(std::string_view path, std::string_view end) {
    return path == end || (path.ends_with(end) && path[path.size() - end.size() - 1] == '/');
}

}  // namespace

Codebase::Codebase(const FailingTest& test, archive::Opener& opener, const Context& context)
    : opener_(opener), encodings_(context.encodings), program_(*test.view), unit_of_(program_.classes().size()) {
    std::map<std::string, UnitId> by_path;
    for (const Class* type : program_.classes()) {
        if (!program_.sees(*type)) continue;
        const auto [entry, is_new] = by_path.emplace(type->source_path(), UnitId(units_.size()));
        if (is_new) units_.add({.path = entry->first});
        units_[entry->second].classes.push_back(type);
        unit_of_[type->id()] = entry->second;
        classes_.push_back(type);
    }

    const source::SourceIndex index({.paths = test.sources}, opener, context);
    context.workers.for_each(units_.size(), [&](std::size_t at) {
        Unit& unit = units_[UnitId(at)];
        if (unit.path.ends_with(".java")) unit.source = index.find(program_, *unit.classes.front());
        unit.words = words_of(unit);
    });
    link();
}

void Codebase::link() {
    // A class whose constant was inlined may have left no trace but its simple name in the source.
    HashMap<std::string_view, std::vector<const Class*>> by_name;
    for (const Class* type : classes_) {
        by_name[type->name()].push_back(type);
        const bool is_top_level = source::outer_class(program_, *type) == nullptr;
        if (is_top_level) by_name[after_last(type->name(), '/')].push_back(type);
    }
    const auto add_user = [&](const Class& type, UnitId user) {
        for_each_supertype(program_, type, [&](const Class& supertype) {
            if (!supertype.in_project() || unit_of(supertype) == user) return;
            std::vector<UnitId>& users = units_[unit_of(supertype)].users;
            if (users.empty() || users.back() != user) users.push_back(user);
        });
    };
    for (std::size_t at = 0; at < units_.size(); ++at) {
        const UnitId user(at);
        for (const std::string_view word : units_[user].words) {
            for_each_class_name(word, [&](std::string_view name) {
                if (const auto* types = lookup(by_name, name)) {
                    for (const Class* type : *types) add_user(*type, user);
                }
            });
        }
    }
}

const Class* Codebase::find_class(std::string_view name) const {
    return program_.find_in_project(replaced(name, '.', '/'));
}

UnitId Codebase::match_class(std::string_view name) const {
    // GZoltar writes `com.foo$Bar`.
    std::string respelled(name);
    if (const std::size_t dollar = name.find('$'); dollar != std::string_view::npos) respelled[dollar] = '.';
    if (const Class* type = find_class(respelled); type != nullptr) return unit_of(*type);
    for (; !name.empty(); name = before_last(name, '.')) {
        if (const Class* type = find_class(name); type != nullptr) return unit_of(*type);
    }
    return {};
}

std::vector<UnitId> Codebase::match(std::string_view name) const {
    std::string path = Path(replaced(name, '\\', '/')).lexically_normal();
    if (!path.ends_with(".java")) {
        if (const UnitId id = match_class(path)) return {id};
        path += ".java";
    }
    std::vector<UnitId> with_that_end;
    UnitId longest_end;
    for (std::size_t at = 0; at < units_.size(); ++at) {
        const Unit& unit = units_[UnitId(at)];
        if (after_last(unit.path, '/') != after_last(path, '/')) continue;
        std::error_code error;
        if (unit.source && std::filesystem::equivalent(path, unit.source->location, error)) return {UnitId(at)};
        if (ends_with_path(unit.path, path)) with_that_end.emplace_back(at);
        if (ends_with_path(path, unit.path) && (!longest_end || unit.path.size() > units_[longest_end].path.size())) {
            longest_end = UnitId(at);
        }
    }
    return longest_end ? std::vector{longest_end} : with_that_end;
}

Listing Codebase::read(UnitId id) const {
    const Unit& unit = units_[id];
    const std::string& location = unit.source->location;
    const Limit& limit = opener_.limits().source_size;
    const std::size_t mark = location.rfind("!/");
    if (mark == std::string::npos || is_file(location)) {
        return {unit.path, location, std::string(read_file(location, limit).view()), encodings_.of(location)};
    }
    const archive::SharedContainer jar = opener_.open(location.substr(0, mark));
    const archive::Entry* entry = jar->find(location.substr(mark + 2));
    if (entry == nullptr) throw InputError(location, "it has vanished", "Run the command again");
    return {unit.path, location, std::string(jar->read(*entry, limit).view()), encodings_.of(location)};
}

}  // namespace fika::reduce
