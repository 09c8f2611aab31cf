#include "source_set.hpp"

#include <algorithm>

#include "fika/input/source/java_text.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::gaps {
namespace {

using program::Class;

/// A compiler can leave behind a nested class that the source no longer has.
std::vector<const Class*> without_leftovers(std::vector<const Class*> classes) {
    auto end = std::stable_partition(classes.begin(), classes.end(), [](const Class* type) {
        return type->file().find_inner_class(type->name()) == nullptr;
    });
    for (auto outer = classes.begin(); outer != end; ++outer) {
        const classfile::ClassFile& file = (*outer)->file();
        end = std::stable_partition(end, classes.end(),
                                    [&](const Class* type) { return file.find_inner_class(type->name()) != nullptr; });
    }
    classes.erase(end, classes.end());
    return classes;
}

/// `com/foo/Bar` for `META-INF/versions/11/com/foo/Bar.class`, or nothing.
std::string_view versioned_class(std::string_view entry) {
    constexpr std::string_view versions = "META-INF/versions/";
    if (!entry.starts_with(versions) || !entry.ends_with(".class")) return {};
    return before_last(entry.substr(entry.find('/', versions.size()) + 1), '.');
}

}  // namespace

SourceSet::SourceSet(const program::Program& program, program::ModuleId module, bool is_tests,
                     const workspace::Module* described, const Context& context)
    : view_(is_tests ? program.from_tests_of(module) : program.from(module)),
      described_(described),
      is_tests_(is_tests) {
    if (described != nullptr) records_ = read_compiled_sources(*described, context.limits);
    std::map<Path, std::uint32_t> sums;
    for (const program::ArtifactId artifact : is_tests ? program[module].test_classes : program[module].classes)
        sums[program[artifact].root.location()] = add_classes(artifact, context);
    // A later build without the extension or the script leaves the record behind.
    std::erase_if(records_, [&](const workspace::CompiledSources& record) {
        return record.classes.empty() || std::ranges::any_of(record.classes, [&](const auto& folder) {
                   return folder.second != sums[folder.first];
               });
    });
}

std::uint32_t SourceSet::add_classes(program::ArtifactId artifact, const Context& context) {
    const archive::ClassRoot& root = view_[artifact].root;
    std::uint32_t sum = 0;
    for (const archive::ClassEntry& listed : list_classes(root, 0, context.limits)) {
        if (contains(listed.name, "-")) continue;
        const Class* type = readable_class(listed.name, artifact);
        if (type == nullptr) {
            unseen_.push_back(listed.name);
            continue;
        }
        (contains(listed.name, "$$inlined$") ? regenerated_ : by_source_[type->source_path()]).push_back(type);
        lacks_source_files_ = lacks_source_files_ || type->file().source_file.empty();
        if (!records_.empty()) sum += workspace::checksum(type->file().bytes.view());
    }
    for (const archive::Entry& entry : root.container->entries()) {
        if (const std::string_view name = versioned_class(entry.name); !name.empty()) unseen_.push_back(name);
    }
    return sum;
}

const Class* SourceSet::readable_class(std::string_view name, program::ArtifactId artifact) const {
    const auto namesakes = view_.namesakes(name);
    const auto found = std::ranges::find(namesakes, artifact, &Class::artifact);
    if (found != namesakes.end()) return *found;
    const Class* type = is_tests_ ? view_.find(name) : nullptr;
    return type != nullptr && type->artifact() == artifact ? type : nullptr;
}

bool SourceSet::has_language(std::string_view extension) const {
    return std::ranges::any_of(by_source_, [&](const auto& file) { return file.first.ends_with(extension); });
}

std::vector<const Class*> SourceSet::classes_of(const std::string& path, std::string_view text) const {
    std::vector<const Class*> classes;
    const auto add = [&](const std::string& source) {
        const auto found = by_source_.find(source);
        if (found != by_source_.end()) classes.insert(classes.end(), found->second.begin(), found->second.end());
    };
    add(path);
    if (!path.ends_with(".java")) {
        for (const Class* type : regenerated_) {
            const auto holds_it = [&](const Class* outer) {
                return type->name().starts_with(std::string(outer->name()) + '$');
            };
            if (std::ranges::any_of(classes, holds_it)) classes.push_back(type);
        }
        return classes;
    }
    for (const std::string_view name :
         lacks_source_files_ ? source::top_level_types(text) : std::vector<std::string_view>()) {
        const std::string own = path.substr(0, path.rfind('/') + 1).append(name).append(".java");
        if (own != path) add(own);
    }
    return without_leftovers(std::move(classes));
}

bool SourceSet::has_unseen_class(std::string_view path) const {
    const std::string_view stem = before_last(path, '.');
    return std::ranges::any_of(unseen_, [&](std::string_view name) {
        const std::string_view outermost = name.substr(0, name.find('$', stem.size()));
        return outermost.starts_with(stem) && (outermost == stem || outermost.substr(stem.size()) == "Kt");
    });
}

const workspace::CompiledSources* SourceSet::record_of(const Path& file) const {
    const auto found =
        std::ranges::find_if(records_, [&](const auto& record) { return record.sources.contains(file); });
    return found == records_.end() ? nullptr : &*found;
}

Gap SourceSet::stale(std::string location, std::string cause, std::span<const Class* const> classes) const {
    Gap gap{.kind = Gap::Kind::stale_class,
            .code = "stale-classes",
            .location = std::move(location),
            .cause = std::move(cause),
            .remedy = "Build and test the project again",
            .module = described_ != nullptr ? described_->name : "",
            .in_tests = is_tests_};
    for (const Class* type : classes) gap.classes.emplace_back(type->name());
    return gap;
}

}  // namespace fika::gaps
