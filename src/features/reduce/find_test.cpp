#include "find_test.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "fika/input/source/java_text.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/support/base/text.hpp"

namespace fika::reduce {
namespace {

TestName split_test_name(std::string_view text) {
    const std::size_t mark = std::min(text.find("::"), text.find('#'));
    const std::size_t start = text.find_first_not_of(":#", mark);
    if (mark == 0 || start == std::string_view::npos) {
        throw InputError(fmt::format("--test {}", text), "it names no method", "Write it like com.foo.BarTest::method");
    }
    const std::string_view method = text.substr(start);
    return {std::string(text.substr(0, mark)), std::string(method.substr(0, method.find_first_of("[(")))};
}

/// The class that a file declares. Its source root becomes one of the tests'.
std::string adopt_test_file(const Path& file, Project& project, const Context& context) {
    const Buffer bytes = read_file(file, context.limits.source_size);
    const Path package =
        source::declared_package(context.encodings.decode_source(bytes.view(), file, context.diagnostics).utf8);
    Path root = std::filesystem::absolute(file).lexically_normal().parent_path();
    if (root.native().ends_with(package.native())) {
        for (auto left = std::distance(package.begin(), package.end()); left > 0; --left) root = root.parent_path();
    }
    const auto is_root = [&](const Path& other) {
        std::error_code error;
        return std::filesystem::equivalent(root, other, error);
    };
    if (std::ranges::none_of(project.test_sources, is_root)) project.test_sources.push_back(root);
    return replaced((package / file.stem()).native(), '/', '.');
}

/// `com/foo/Bar` for each class that the project or its tests have.
std::set<std::string, std::less<>> compiled_classes(const Project& project, archive::Opener& opener) {
    std::vector<archive::ClassRoot> roots;
    for (const program::ModuleInputs& module : project.program.modules)
        roots.insert(roots.end(), module.classes.begin(), module.classes.end());
    for (const Path& path : project.test_classes) roots.push_back({opener.open(path), {}});
    std::set<std::string, std::less<>> names;
    for (const archive::ClassRoot& root : roots) {
        for (const archive::ClassEntry& entry : list_classes(root, 0, opener.limits())) names.emplace(entry.name);
    }
    return names;
}

/// Those of a root that have no class, each under the path that its package gives it.
std::vector<worker::SourceFile> uncompiled_sources(const archive::Container& root,
                                                   const std::set<std::string, std::less<>>& compiled,
                                                   const Context& context) {
    std::vector<worker::SourceFile> files;
    for (const archive::Entry& entry : root.entries()) {
        const Path name = after_last(entry.name, '/');
        if (name.extension() != ".java" || contains(name.native(), "-info.")) continue;
        const Buffer bytes = root.read(entry, context.limits.source_size);
        std::string text =
            context.encodings.decode_source(bytes.view(), root.location_of(entry), context.diagnostics).utf8;
        const Path path = Path(source::declared_package(text)) / name;
        if (!compiled.contains(before_last(path.native(), '.'))) files.push_back({path, std::move(text)});
    }
    return files;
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

}  // namespace

TestName prepare_test(std::string_view text, Project& project, const process::TemporaryFolder& folder,
                      const worker::Runtime& runtime, archive::Opener& opener, const Context& context) {
    TestName test = split_test_name(text);
    if (test.type.ends_with(".java")) test.type = adopt_test_file(test.type, project, context);

    const auto compiled = compiled_classes(project, opener);
    // `com.foo.BarTest.Nested` is `com/foo/BarTest$Nested`.
    for (std::string name = replaced(test.type, '.', '/');; name[name.rfind('/')] = '$') {
        if (compiled.contains(name)) return {replaced(name, '/', '.'), test.method};
        if (!contains(name, "/")) break;
    }

    const std::string path = replaced(test.type.substr(0, test.type.find('$')), '.', '/') + ".java";
    for (const Path& root : project.test_sources) {
        std::vector<worker::SourceFile> files = uncompiled_sources(*opener.open(root), compiled, context);
        if (std::ranges::count(files, path, &worker::SourceFile::path) == 0) continue;
        const worker::Environment environment(runtime, project.class_path);
        worker::Worker worker(environment);
        for (const worker::ClassBytes& type : compile_test(path, std::move(files), worker)) {
            folder.write(type.name + ".class", type.bytes);
        }
        project.test_classes.push_back(folder.path());
        project.class_path.tests.push_back(folder.path());
        return test;
    }
    throw InputError(test.type, "there is no such test class",
                     "Give its name with its package. Outside a Maven or Gradle project, add --test-classes, or "
                     "--test-sources if it is not compiled yet");
}

}  // namespace fika::reduce
