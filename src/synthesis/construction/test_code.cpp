#include "fika/synthesis/construction/test_code.hpp"

#include <algorithm>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::construction {

TestCode::TestCode(const program::Program& program, std::span<const archive::ClassRoot> tests, const Context& context)
    : program_(program) {
    for (const archive::ClassRoot& root : tests) {
        add_resources(root);
        std::vector<archive::ClassEntry> entries = list_classes(root, 8, context.limits);
        std::ranges::sort(entries, {}, &archive::ClassEntry::name);
        for (const archive::ClassEntry& entry : entries) {
            try {
                classfile::ClassFile file =
                    classfile::parse(root.container->read(*entry.entry, context.limits.class_size));
                check_methods(file);
                if (program.find_in_project(file.name) == nullptr) files_.push_back(std::move(file));
            } catch (const FormatError& error) {
                context.diagnostics.add("unreadable-class", root.container->location_of(*entry.entry), error.what());
            }
        }
    }
    for (const classfile::ClassFile& file : files_) {
        by_name_.emplace(file.name, &file);
        for (std::uint16_t index = 1; index < file.pool.size(); ++index) {
            if (file.pool.tag(index) != classfile::Tag::class_) continue;
            if (const program::Class* used = program.find_in_project(file.pool.class_name(index))) {
                users_[used].push_back(&file);
            }
        }
    }
    for (const program::ArtifactId id : program.class_path()) {
        if (program[id].holds_project) add_resources(program[id].root);
    }
    sort_unique(resources_);
    for (const std::string_view path : resources_) by_file_name_.emplace(after_last(path, '/'), path);
}

void TestCode::add_resources(const archive::ClassRoot& root) {
    for (const archive::Entry& entry : root.container->entries()) {
        if (!entry.name.starts_with(root.prefix)) continue;
        const std::string_view path = entry.name.substr(root.prefix.size());
        // A jar has other files under META-INF than the build folder that the scenarios will run in.
        if (!path.ends_with(".class") && !path.starts_with("META-INF/")) resources_.push_back(path);
    }
}

const classfile::ClassFile* TestCode::find(std::string_view name) const {
    const auto* found = lookup(by_name_, name);
    return found != nullptr ? *found : nullptr;
}

std::vector<const classfile::ClassFile*> TestCode::tests_of(const program::Class& type) const {
    constexpr std::size_t most = 8;
    const std::string_view top_level = type.name().substr(0, type.name().find('$'));
    const auto* users = lookup(users_, &type);
    if (users == nullptr) users = lookup(users_, program_.find_in_project(top_level));
    if (users == nullptr) return {};
    const auto remoteness = [&](const classfile::ClassFile* test) {
        return std::tuple(contains(test->name, "$"), !contains(test->name, after_last(top_level, '/')),
                          before_last(test->name, '/') != type.package());
    };
    std::vector<const classfile::ClassFile*> tests = *users;
    std::ranges::stable_sort(tests, {}, remoteness);
    tests.resize(std::min(tests.size(), most));
    return tests;
}

std::string_view TestCode::resource_named(std::string_view text) const {
    const auto exact = std::ranges::lower_bound(resources_, text.starts_with('/') ? text.substr(1) : text);
    if (exact != resources_.end() && text.ends_with(*exact) && text.size() <= exact->size() + 1) return *exact;
    const std::string_view* found = lookup(by_file_name_, after_last(text, '/'));
    return found != nullptr ? *found : std::string_view();
}

}  // namespace fika::construction
