#include "fika/model/sourcemap/source_index.hpp"

#include <algorithm>
#include <tuple>

#include "fika/input/source/kotlin_text.hpp"
#include "fika/input/workspace/compiled_sources.hpp"
#include "fika/model/program/module_of.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/model/sourcemap/declarations.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::source {
namespace {

bool is_in_package(std::string_view path, std::string_view text, std::string_view package) {
    if (path.ends_with(".java")) return declared_package(text) == package;
    if (path.ends_with(".kt") && declared_package(text) == package) return true;
    // Scala can spread its package over several clauses, and Kotlin's comments nest.
    return (!path.ends_with(".kt") && contains(text, replaced(package, '/', '.'))) ||
           (!package.empty() && before_last(path, '/').ends_with(package));
}

/// How many of a class's methods `text` declares, and how many of those at the lines that they were compiled from.
std::pair<std::size_t, std::size_t> fit_of(const program::Program& program, const program::Class& type,
                                           std::string_view text) {
    Focus focus;
    for (const program::Method& method : type.methods()) focus_on(focus, program, method, Detail::header);
    const bool is_kotlin = type.file().source_file.ends_with(".kt");
    const Outline outline = is_kotlin ? parse_kotlin_outline(text) : parse_outline(text, focus);
    Declarations declarations(program, outline);
    std::pair<std::size_t, std::size_t> fit{declarations.find(type) ? 1 : 0, 0};
    for (const program::Method& method : type.methods()) {
        const Declaration found = declarations.find(method);
        if (found.member) ++fit.first;
        if (found.member && found.lines_fit) ++fit.second;
    }
    return fit;
}

/// A module's sources lie nearer to its classes than another module's do.
std::size_t nearness(const std::string& first, const std::string& second) {
    std::error_code ignored;
    const Path one = std::filesystem::absolute(first, ignored).lexically_normal();
    const Path other = std::filesystem::absolute(second, ignored).lexically_normal();
    return static_cast<std::size_t>(
        std::distance(one.begin(), std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first));
}

/// Whether the file lies in another module that has a class of the same name. Of nested modules, the innermost counts.
bool belongs_to_namesake(const program::Program& program, const program::Class& type, const Path& location) {
    if (!has_namesake(program, type)) return false;
    const program::ModuleId holder = module_holding(program, location);
    return std::ranges::any_of(program.namesakes(type.name()), [&](const program::Class* other) {
        return other->module() == holder && other->file().bytes.view() != type.file().bytes.view();
    });
}

SourceFile choose_file(const program::Program& program, const program::Class& type, std::vector<SourceFile> files) {
    if (files.size() == 1) return std::move(files.front());
    const bool differ = std::ranges::any_of(files, [&](const SourceFile& file) { return file.text != files[0].text; });
    const std::string classes = program[type.artifact()].root.location();
    std::vector<std::pair<std::pair<std::size_t, std::size_t>, std::size_t>> scores(files.size());
    for (std::size_t at = 0; at < files.size(); ++at) {
        if (differ) scores[at].first = fit_of(program, type, files[at].text);
        scores[at].second = nearness(classes, files[at].location);
    }
    return std::move(files[static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin())]);
}

}  // namespace

SourceIndex::SourceIndex(SourceInputs inputs, archive::Opener& opener, const Context& context)
    : inputs_(std::move(inputs)), context_(context) {
    containers_ = context.workers.map(inputs_.paths.size(), [&](std::size_t at) {
        try {
            return opener.open(inputs_.paths[at]);
        } catch (const LimitError&) {
            throw;
        } catch (const InputError& error) {
            throw InputError(error.location(), error.cause(),
                             "Name a source root, a project's folder or a sources jar");
        }
    });
    for (const archive::SharedContainer& container : containers_) {
        bool has_sources = false;
        for (const archive::Entry& entry : container->entries()) {
            if (!workspace::is_jvm_source(entry.name)) continue;
            has_sources = true;
            by_file_name_[std::string(after_last(entry.name, '/'))].push_back({container.get(), &entry});
        }
        if (!has_sources) {
            context.diagnostics.add("no-sources", container->location(),
                                    "It holds no source file. Name a source root, a project's folder or a sources jar");
        }
    }
}

std::optional<SourceFile> SourceIndex::find(const program::Program& program, const program::Class& type) const {
    const program::Class& outermost = outermost_class(program, type);
    std::vector<SourceFile> files = read_candidates(outermost);
    std::erase_if(files,
                  [&](const SourceFile& file) { return belongs_to_namesake(program, outermost, file.location); });
    if (!files.empty()) return choose_file(program, outermost, std::move(files));
    if (!inputs_.from_report) return {};
    const std::optional<std::string> text = inputs_.from_report(outermost);
    if (!text) return {};
    return SourceFile{{}, decode_text(*text).utf8};
}

std::vector<SourceFile> SourceIndex::read_candidates(const program::Class& type) const {
    const std::string path = type.source_path();
    const std::vector<Listed>* listed = lookup(by_file_name_, std::string(after_last(path, '/')));
    std::vector<SourceFile> files;
    const auto read_those = [&](const auto& is_wanted) {
        if (listed == nullptr || !files.empty()) return;
        for (const Listed& file : *listed) {
            if (!is_wanted(file.entry->name)) continue;
            std::optional<SourceFile> source = read(file, type.package());
            if (source) files.push_back(std::move(*source));
        }
    };
    // Most files lie where their package says, so that their many namesakes need not be read.
    read_those([&](std::string_view name) { return name.ends_with(path); });
    read_those([&](std::string_view name) { return !name.ends_with(path); });
    if (files.empty() && type.file().source_file.empty()) {
        // Without SourceFile, nothing says which file holds a class that is not public.
        listed = lookup(by_declared_type_.get([&] { return list_by_declared_type(); }), std::string(type.name()));
        read_those([](std::string_view) { return true; });
    }
    return files;
}

std::optional<SourceFile> SourceIndex::read(const Listed& file, std::string_view package) const {
    std::string location = file.container->location_of(*file.entry);
    try {
        Text text = context_.encodings.decode_source(
            file.container->read(*file.entry, context_.limits.source_size).view(), location, context_.diagnostics);
        if (!is_in_package(file.entry->name, text.utf8, package)) return {};
        return SourceFile{std::move(location), std::move(text.utf8)};
    } catch (const FormatError& error) {
        context_.diagnostics.add("unreadable-source", location, error.what());
        return {};
    }
}

SourceIndex::Listing SourceIndex::list_by_declared_type() const {
    Listing listing;
    for (const archive::SharedContainer& container : containers_) {
        for (const archive::Entry& entry : container->entries()) {
            if (!entry.name.ends_with(".java")) continue;
            try {
                const Text text = decode_text(container->read(entry, context_.limits.source_size).view(),
                                              context_.encodings.of(container->location_of(entry)));
                std::string package = declared_package(text.utf8);
                if (!package.empty()) package += '/';
                for (const std::string_view name : top_level_types(text.utf8)) {
                    listing[package + std::string(name)].push_back({container.get(), &entry});
                }
            } catch (const FormatError& error) {
                context_.diagnostics.add("unreadable-source", container->location_of(entry), error.what());
            }
        }
    }
    return listing;
}

}  // namespace fika::source
