#include "compilation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "compiler_errors.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/platform/system.hpp"
#include "fika/support/process/interrupt.hpp"
#include "java_release.hpp"

namespace fika::upgrade {
namespace {

using program::Class;
using CompileErrors = std::vector<worker::CompileError>;

/// A file that could fail to compile, and what became of it.
struct Suspect {
    JavaFile file;
    std::vector<ApiChange> changes;
    CompileErrors after;
    CompileErrors before;
};

/// One warm javac, for all modules and both versions.
class Javac {
public:
    explicit Javac(const Path& home)
        : runtime_({.java_home = home, .confined = false}), environment_(runtime_, worker::ClassPath()) {}

    /// Puts the errors of each file into its member `errors`. Throws InputError if javac cannot judge them.
    void compile(std::span<Suspect* const> suspects, CompileErrors Suspect::*errors, const CompilePath& path,
                 const Limits& limits) {
        std::vector<worker::SourceFile> files;
        for (const Suspect* one : suspects) files.push_back({one->file.path, one->file.text});
        const worker::Compilation result = worker::compile(worker_, files, {flags_for(suspects, path, limits)});
        for (const worker::CompileError& error : result.errors) {
            const auto owner = std::ranges::find(files, error.path, &worker::SourceFile::path);
            if (owner == files.end()) throw InputError("javac", std::string(first_line(error.message)), {});
            (suspects[static_cast<std::size_t>(owner - files.begin())]->*errors).push_back(error);
        }
    }

private:
    [[nodiscard]] std::vector<std::string> flags_for(std::span<Suspect* const> suspects, const CompilePath& path,
                                                     const Limits& limits) const {
        const program::Program& view = path.program();
        std::vector<archive::ClassRoot> roots;
        for (const program::ArtifactId id : view.class_path()) {
            if (path.has(id)) roots.push_back(view[id].root);
        }
        // A fat jar may hold a copy of the old version.
        const archive::ClassRoot& own = view[suspects.front()->file.classes.front()->artifact()].root;
        if (own.container->depth() > 0 && roots.front().location() == own.location())
            std::rotate(roots.begin(), roots.begin() + 1, roots.end());
        std::string class_path;
        for (const Path& element : runtime_.paths_of(roots, limits))
            class_path.append(class_path.empty() ? 0 : 1, platform::list_separator).append(element.native());
        unsigned release = 0;
        for (const Suspect* one : suspects) release = std::max(release, release_of(*one->file.classes.front()));
        // Javac starts the plugins that it finds on the processor path, so that is a folder with none. It must get
        // as far as exceptions whatever the errors before, and need write nothing.
        return {"-classpath",
                class_path,
                "--release",
                std::to_string(release),
                "-proc:none",
                "-processorpath",
                runtime_.folder(),
                "-Xmaxerrs",
                "100000",
                "-XDshould-stop.ifError=FLOW",
                "-XDshould-stop.ifNoError=FLOW",
                "-XDshouldStopPolicyIfError=FLOW"};
    }

    process::InterruptScope interrupts_;
    worker::Runtime runtime_;
    worker::Environment environment_;
    worker::Worker worker_{environment_};
};

/// Other languages have no checked exceptions, and javac cannot read them.
std::vector<Suspect> java_files_of(const SourceSet& set) {
    std::map<std::string, std::vector<const Class*>> by_file;
    for (const Class* type : set.classes) by_file[type->source_path()].push_back(type);
    std::vector<Suspect> files;
    for (auto& [path, classes] : by_file) {
        std::ranges::sort(classes, {}, &Class::name);
        if (path.ends_with(".java")) files.push_back({{path, std::move(classes)}});
    }
    return files;
}

/// Errors are told apart by their lines, since a message can name other candidates after the upgrade.
CompileErrors new_errors_of(const Suspect& one) {
    CompileErrors errors = one.after;
    std::erase_if(errors, [&](const worker::CompileError& error) {
        return std::ranges::count(one.before, error.line, &worker::CompileError::line) >=
               std::ranges::count(one.after, error.line, &worker::CompileError::line);
    });
    return errors;
}

class CompilationCheck {
public:
    CompilationCheck(const Versions& versions, const Project& project, const Context& context)
        : versions_(versions), project_(project), context_(context) {}

    Effects check(const SourceSet& set) {
        const CompilePath before(versions_.before, set.module, set.of_tests);
        const CompilePath after(versions_.after, set.module, set.of_tests);
        std::vector<Suspect> files = java_files_of(set);
        find_changes(files, ApiChanges(before, after));
        // With classes that the JDK cannot read, javac has nothing to add.
        const bool is_compiled =
            std::ranges::none_of(
                set.known,
                [](const FaultyUse& one) { return one.fault.kind == BreakKind::later_java && one.fault.certain; }) &&
            compile(files, before, after);

        Effects found;
        std::vector<const Class*> unjudged;
        for (const Suspect& one : files) {
            if (!one.file.text.empty() && one.changes.empty()) continue;
            const bool is_judged = is_compiled && !one.file.text.empty();
            if (is_judged) found.add(explain_errors(one.file, one.changes, new_errors_of(one), set.known));
            if (is_judged && one.before.empty()) continue;
            if (is_judged) note_errors_before(one);
            unjudged.insert(unjudged.end(), one.file.classes.begin(), one.file.classes.end());
        }
        found.add(check_each(unjudged, context_, [&](const Class& type, Effects& effects) {
            check_exceptions(before.program(), after.program(), type, effects);
        }));
        return found;
    }

private:
    void find_changes(std::vector<Suspect>& files, const ApiChanges& changes) const {
        if (!project_.source_of) return;
        context_.workers.for_each(files.size(), [&](std::size_t at) {
            JavaFile& file = files[at].file;
            file.text = project_.source_of(*file.classes.front()).value_or("");
            try {
                if (!file.text.empty()) files[at].changes = changes.seen_by(file);
            } catch (const FormatError& error) {
                note_malformed(file.path, error, context_);
            }
        });
    }

    /// Returns whether javac has judged all that have changes.
    bool compile(std::vector<Suspect>& files, const CompilePath& before, const CompilePath& after) {
        std::vector<Suspect*> suspects;
        for (Suspect& one : files) {
            if (!one.changes.empty()) suspects.push_back(&one);
        }
        if (suspects.empty()) return true;
        try {
            const std::optional<archive::Jdk>& jdk = versions_.after.placement.inputs.jdk;
            if (!jdk) throw InputError("javac", "no JDK was found", {});
            if (!javac_) javac_.emplace(jdk->home);
            // So many trees fit the heap.
            constexpr std::size_t batch = 400;
            for (std::size_t at = 0; at < suspects.size(); at += batch) {
                const auto some = std::span(suspects).subspan(at, std::min(batch, suspects.size() - at));
                javac_->compile(some, &Suspect::after, after, context_.limits);
                // Both versions get the same files, since a source hides the members that Lombok adds to its class.
                if (std::ranges::any_of(some, [](const Suspect* one) { return !one->after.empty(); }))
                    javac_->compile(some, &Suspect::before, before, context_.limits);
            }
            return true;
        } catch (const InputError& error) {
            if (process::interrupted()) throw InputError("upgrade", "it was interrupted", "Run it again");
            context_.diagnostics.add({Gap::Kind::partial_class_path, "not-compiled", suspects.front()->file.path,
                                      fmt::format("whether it still compiles is not known: {}", error.cause()),
                                      "Name a JDK that builds the project with --jdk"});
            return false;
        }
    }

    /// An error, as of a member that Lombok adds, hides those in the rest of its expression. That matters only if
    /// something that the file uses is declared otherwise, and still links.
    void note_errors_before(const Suspect& one) const {
        const ApiChange& first = one.changes.front();
        if (!first.is_used || first.kind != ApiChange::Kind::other) return;
        context_.diagnostics.add(
            {Gap::Kind::partial_class_path, "not-compiled", one.file.path,
             fmt::format("it uses {}.{}, whose declaration differs, and does not compile without its build ({})",
                         binary_name(first.subject.owner), first.subject.name, first_line(one.before.front().message)),
             "Build the project with the new version"});
    }

    const Versions& versions_;
    const Project& project_;
    const Context& context_;
    std::optional<Javac> javac_;
};

}  // namespace

std::vector<Effects> check_compilation(const Versions& versions, std::span<const SourceSet> sets,
                                       const Project& project, const Context& context) {
    CompilationCheck check(versions, project, context);
    std::vector<Effects> found;
    for (const SourceSet& set : sets) found.push_back(check.check(set));
    return found;
}

}  // namespace fika::upgrade
