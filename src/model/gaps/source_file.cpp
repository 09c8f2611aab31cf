#include "source_file.hpp"

#include <algorithm>

#include "fika/input/source/java_text.hpp"
#include "fika/input/source/tokens.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fit.hpp"

namespace fika::gaps {
namespace {

/// From the word `package` to the end of its line, or nothing.
std::string_view package_line(std::string_view text) {
    std::string_view before;
    for (const std::string_view token : source::code_tokens(text)) {
        if (token == "import") break;
        if (token == "package" && before != ".")
            return first_line(text.substr(static_cast<std::size_t>(token.data() - text.data())));
        before = token;
    }
    return {};
}

/// Scala can spread it over several lines.
std::string package_of_other(std::string_view file_name, std::string_view text) {
    constexpr std::string_view keyword = "package ";
    std::string package;
    for (const std::string_view line : split(file_name.ends_with(".scala") ? text : package_line(text), '\n')) {
        if (!line.starts_with(keyword)) continue;
        std::string_view name = trim(line.substr(keyword.size()));
        if (name.starts_with("object ")) name = trim(name.substr(name.find(' ')));
        package.append(package.empty() ? "" : "/").append(name.substr(0, name.find_first_of(" \t;{:/")));
    }
    std::erase(package, '`');
    return replaced(package, '.', '/');
}

bool declares_class(std::string_view name, std::string_view text) {
    if (name.ends_with(".java")) return !name.ends_with("-info.java") && !source::top_level_types(text).empty();
    const std::vector<std::string_view> tokens = source::code_tokens(text);
    const auto has = [&](std::string_view word) { return std::ranges::find(tokens, word) != tokens.end(); };
    return !has("expect") && (has("class") || has("interface") || has("object") || has("trait") || has("fun"));
}

}  // namespace

std::string misfit_of(std::string_view text, std::string_view path, std::span<const program::Class* const> classes,
                      const program::Program& view) try {
    std::vector<const classfile::ClassFile*> files;
    for (const program::Class* type : classes) {
        if (!type->in_project()) check_methods(type->file());
        files.push_back(&type->file());
    }
    return path.ends_with(".java") ? misfit_of_java(text, files, view) : misfit_of_other(text, files, view);
} catch (const FormatError& error) {
    return std::string("a class is damaged: ") + error.what();
}

FileTime SourceFile::compiled_at() const {
    auto newest = FileTime::min();
    for (const program::Class* type : classes) {
        const Path root = set->view()[type->artifact()].root.location();
        newest = std::max(newest, modified_at(is_folder(root) ? root / (std::string(type->name()) + ".class") : root));
    }
    return newest;
}

bool SourceFile::is_newer_than_classes() const { return modified_at(location()) > compiled_at(); }

void SourceFile::compare(const std::string& encoding, const Context& context) try {
    const Buffer bytes = root->read(*entry, context.limits.source_size);
    const std::string text = decode_text(bytes.view(), encoding).utf8;
    const std::string_view name = after_last(entry->name, '/');
    path = name.ends_with(".java") ? source::declared_package(text) : package_of_other(name, text);
    path.append(path.empty() ? "" : "/").append(name);
    classes = set->classes_of(path, text);

    const workspace::CompiledSources* record = set->record_of(location());
    if (record != nullptr && record->sources.at(location()) == workspace::checksum(bytes.view())) {
        state = State::recorded;
    } else if (set->has_unseen_class(path) || contains(path, "\\")) {
        state = State::idle;
    } else if (classes.empty()) {
        state = declares_class(name, text) ? State::uncompiled : State::idle;
    } else if (const std::string misfit = misfit_of(text, path, classes, set->view()); !misfit.empty()) {
        state = State::edited;
        cause = "it does not fit its classes, so it was edited after the build: " + misfit;
    } else if (record != nullptr && (is_newer_than_classes() || modified_at(location()) <= modified_at(record->file))) {
        // Otherwise a build that keeps no record may have compiled an edited comment to the same bytes.
        state = State::edited;
        cause = "it is not the text that the build compiled";
    } else {
        state = State::fits;
    }
} catch (const FormatError& error) {
    state = State::edited;
    cause = std::string("it cannot be read: ") + error.what();
}

}  // namespace fika::gaps
