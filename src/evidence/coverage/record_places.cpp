#include "record_places.hpp"

#include <algorithm>
#include <set>

#include "fika/support/base/strings.hpp"

namespace fika::coverage {
namespace {

/// Kotlin made it from an inline function, whose file it names wherever that is.
bool is_from_elsewhere(const program::Class* type) { return contains(type->name(), "$inlined$"); }

void keep_one_of_each_file(std::vector<const program::Class*>& classes) {
    std::set<std::pair<program::ModuleId, std::string>> seen;
    std::erase_if(
        classes, [&](const program::Class* type) { return !seen.emplace(type->module(), type->source_path()).second; });
}

}  // namespace

RecordPlaces::RecordPlaces(const program::Program& program) : program_(program) {
    for (const program::Class* type : program.classes()) {
        if (!is_from_elsewhere(type)) by_file_name_[std::string(after_last(type->source_path(), '/'))].push_back(type);
    }
}

RecordPlace RecordPlaces::find(const FileHits& record) const {
    RecordPlace place{.module = module_at(record.path)};
    for (const std::string& name : record.classes) {
        for (const program::Class* type : program_.namesakes(name)) place.classes.push_back(type);
    }
    std::erase_if(place.classes, is_from_elsewhere);
    // A converter from LCOV names a class after its file.
    if (place.classes.empty() && record.marking != Marking::jacoco) {
        place.classes = classes_at(record.path);
        place.path = record.path;
    }
    keep_one_of_each_file(place.classes);
    return place;
}

/// Those whose package and file the path ends with, and of these the ones with the longest package.
std::vector<const program::Class*> RecordPlaces::classes_at(std::string_view path) const {
    const std::string whole = '/' + std::string(path);
    const std::vector<const program::Class*>* named = lookup(by_file_name_, std::string(after_last(path, '/')));
    std::vector<const program::Class*> best;
    if (named == nullptr) return best;
    const bool is_of_tests = contains(whole, "/src/test/");
    for (const program::Class* type : *named) {
        if (!whole.ends_with('/' + type->source_path()) || (is_of_tests && !type->is_test())) continue;
        if (!best.empty() && type->package().size() > best.front()->package().size()) best.clear();
        if (best.empty() || type->package() == best.front()->package()) best.push_back(type);
    }
    // Kotlin's folders need not be its packages, so a name that only one file has will do.
    const auto is_with_first = [&](const program::Class* type) { return type->package() == named->front()->package(); };
    const bool is_unique = path.ends_with(".kt") && !is_of_tests && std::ranges::all_of(*named, is_with_first);
    return best.empty() && is_unique ? *named : best;
}

/// By the name of the folder above `src`, since the report may come from another machine.
std::string RecordPlaces::module_at(std::string_view path) const {
    const std::size_t end = path.rfind("/src/");
    if (end == std::string_view::npos) return {};
    const std::string folder(after_last(path.substr(0, end), '/'));
    std::vector<std::string> names;
    for (std::size_t at = 0; at < program_.module_count(); ++at) {
        const program::Module& module = program_[program::ModuleId(at)];
        if (module.folder.filename() == folder) names.push_back(module.name);
    }
    return names.size() == 1 ? names.front() : std::string();
}

}  // namespace fika::coverage
