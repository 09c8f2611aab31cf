#include "find_test.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "fika/execution/worker/module_choice.hpp"
#include "fika/input/source/java_text.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reduce {
namespace {

using program::ModuleId;

TestName split_test_name(std::string_view text) {
    const std::size_t mark = std::min(text.find("::"), text.find('#'));
    const std::size_t start = text.find_first_not_of(":#", mark);
    if (mark == 0 || start == std::string_view::npos) {
        throw InputError(fmt::format("--test {}", text), "it names no method", "Write it like com.foo.BarTest::method");
    }
    const std::string_view method = text.substr(start);
    return {std::string(text.substr(0, mark)), std::string(method.substr(0, method.find_first_of("[(")))};
}

bool holds_folder(const std::vector<Path>& folders, const Path& folder) {
    std::error_code ignored;
    return std::ranges::any_of(folders, [&](const Path& other) { return equivalent(folder, other, ignored); });
}

/// The file gets the path that its package gives it, wherever it lies.
worker::SourceFile source_file(std::string_view bytes, const Path& location, const Context& context) {
    std::string text = context.encodings.decode_source(bytes, location, context.diagnostics).utf8;
    return {Path(source::declared_package(text)) / location.filename(), std::move(text)};
}

Path source_root_of(const Path& file, const Path& package) {
    Path root = std::filesystem::absolute(file).lexically_normal().parent_path();
    if (!root.native().ends_with(package.native())) return root;
    for (auto left = std::distance(package.begin(), package.end()); left > 0; --left) root = root.parent_path();
    return root;
}

/// The other files may be its helpers, or tests that sharpen the ranking. Those that do not compile are left out.
worker::Classes compile_test(const std::string& path, std::vector<worker::SourceFile> files, worker::Worker& worker) {
    while (true) {
        worker::Compilation compilation = worker::compile(worker, files);
        if (compilation.succeeded()) return std::move(compilation.classes);
        const auto is_broken_other = [&](const worker::SourceFile& file) {
            return file.path != path &&
                   std::ranges::count(compilation.errors, file.path, &worker::CompileError::path) > 0;
        };
        if (std::erase_if(files, is_broken_other) == 0) {
            throw InputError(path, "the test does not compile: " + compilation.errors.front().describe(),
                             "Correct it, or add what it lacks with --classpath");
        }
    }
}

class TestFinder {
public:
    TestFinder(Project project, const process::TemporaryFolder& folder, archive::Opener& opener, const Context& context)
        : project_(std::move(project)), folder_(folder), opener_(opener), context_(context) {}

    FailingTest find(TestName test) {
        std::vector<Path> roots = project_.test_sources;
        ModuleId module;
        if (const Path location = test.type; location.extension() == ".java") {
            const worker::SourceFile file =
                source_file(read_file(location, context_.limits.source_size).view(), location, context_);
            roots = {source_root_of(location, Path(file.path).parent_path())};
            if (!holds_folder(project_.test_sources, roots[0])) project_.test_sources.push_back(roots[0]);
            module = module_of(file, roots[0]);
            test.type = replaced(before_last(file.path, '.'), '/', '.');
        }
        if (const program::Class* type = find_compiled(test.type, module))
            return in_module({replaced(type->name(), '/', '.'), test.method}, type->module());

        const std::string path = replaced(test.type.substr(0, test.type.find('$')), '.', '/') + ".java";
        for (const Path& root : roots) {
            std::vector<worker::SourceFile> files = sources_in(*opener_.open(root));
            const auto file = std::ranges::find(files, path, &worker::SourceFile::path);
            if (file == files.end()) continue;
            FailingTest found = in_module(std::move(test), module ? module : module_of(*file, root));
            compile_into(found, path, std::move(files));
            return found;
        }
        throw InputError(test.type, "there is no such test class",
                         "Give its name with its package. Outside a Maven or Gradle project, add --test-classes, or "
                         "--test-sources if it is not compiled yet");
    }

private:
    /// Calls `visit(id, module)` for each module of a build, with what the build says of it.
    template <typename Visit>
    void for_each_build_module(const Visit& visit) const {
        for (const workspace::Build& build : project_.builds) {
            for (const workspace::Module& module : build.modules) {
                const auto& all = project_.inputs.modules;
                const auto found = std::ranges::find(all, module.name, &program::ModuleInputs::name);
                if (found != all.end()) visit(ModuleId(static_cast<std::size_t>(found - all.begin())), module);
            }
        }
    }

    [[nodiscard]] ModuleId module_of(const worker::SourceFile& file, const Path& root) const {
        ModuleId owner;
        for_each_build_module([&](ModuleId id, const workspace::Module& module) {
            if (holds_folder(module.test_sources, root)) owner = id;
        });
        return owner ? owner : candidate_modules(file, project_.program, context_.diagnostics).front();
    }

    /// In `module`, if that is known. `com.foo.BarTest.Nested` may be `com/foo/BarTest$Nested`.
    [[nodiscard]] const program::Class* find_compiled(const std::string& dotted, ModuleId module) const {
        const program::Program& program = project_.program;
        for (std::string name = replaced(dotted, '.', '/');; name[name.rfind('/')] = '$') {
            std::vector<ModuleId> owners;
            for (const program::Class* type : program.namesakes(name)) {
                if (!module || type->module() == module) owners.push_back(type->module());
            }
            sort_unique(owners);
            if (owners.size() > 1) {
                throw InputError(dotted,
                                 fmt::format("the modules {} and {} each have a class of this name",
                                             program[owners[0]].name, program[owners[1]].name),
                                 "Give --test the path of its .java file");
            }
            if (!owners.empty()) return program.from_tests_of(owners[0]).find_in_project(name);
            if (!contains(name, "/")) return nullptr;
        }
    }

    [[nodiscard]] FailingTest in_module(TestName test, ModuleId own) const {
        const worker::ModuleSetup& setup = project_.jvm.of(own);
        FailingTest found{std::move(test), own, &setup.program, setup.class_path, project_.sources};
        found.sources.insert(found.sources.end(), project_.test_sources.begin(), project_.test_sources.end());
        // A module that the test does not use may have another source for a class of the same name. It may also share
        // a folder with one that the test does use.
        std::map<Path, bool> is_used;
        for_each_build_module([&](ModuleId id, const workspace::Module& module) {
            if (id == own) found.built = &module;
            const auto sees_any = [&](const std::vector<program::ArtifactId>& artifacts) {
                return id == own || std::ranges::any_of(
                                        artifacts, [&](program::ArtifactId each) { return setup.program.sees(each); });
            };
            for (const Path& root : module.sources) is_used[root] |= sees_any(setup.program[id].classes);
            for (const Path& root : module.test_sources) is_used[root] |= sees_any(setup.program[id].test_classes);
        });
        std::erase_if(found.sources, [&](const Path& root) { return is_used.contains(root) && !is_used[root]; });
        return found;
    }

    [[nodiscard]] std::vector<worker::SourceFile> sources_in(const archive::Container& root) const {
        std::vector<worker::SourceFile> files;
        for (const archive::Entry& entry : root.entries()) {
            if (!entry.name.ends_with(".java") || entry.name.ends_with("-info.java")) continue;
            const Buffer bytes = root.read(entry, context_.limits.source_size);
            files.push_back(source_file(bytes.view(), root.location_of(entry), context_));
        }
        return files;
    }

    void compile_into(FailingTest& test, const std::string& path, std::vector<worker::SourceFile> files) const {
        std::erase_if(files, [&](const worker::SourceFile& file) {
            return file.path != path && test.view->find_in_project(before_last(file.path, '.')) != nullptr;
        });
        const worker::Environment environment(project_.jvm.runtime(), test.class_path);
        worker::Worker worker(environment);
        for (const worker::ClassBytes& type : compile_test(path, std::move(files), worker))
            folder_.write(type.name + ".class", type.bytes);

        program::ProgramInputs inputs = project_.inputs;
        std::vector<archive::ClassRoot>& roots = inputs.modules[test.module.index()].test_classes;
        roots.insert(roots.begin(), {opener_.open(folder_.path()), {}});
        test.class_path.tests.insert(test.class_path.tests.begin(), folder_.path());
        test.extended = std::make_unique<program::Program>(inputs, context_);
        test.view = &test.extended->from_tests_of(test.module);
    }

    Project project_;
    const process::TemporaryFolder& folder_;
    archive::Opener& opener_;
    const Context& context_;
};

}  // namespace

FailingTest find_test(std::string_view text, Project project, const process::TemporaryFolder& folder,
                      archive::Opener& opener, const Context& context) {
    return TestFinder(std::move(project), folder, opener, context).find(split_test_name(text));
}

}  // namespace fika::reduce
