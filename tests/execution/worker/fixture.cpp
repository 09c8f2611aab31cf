#include "fixture.hpp"

#include <array>
#include <stdexcept>

namespace fika::worker::fixture {
namespace {

ClassPath with_minimal_junit(ClassPath class_path, const Runtime& runtime) {
    class_path.dependencies.push_back(runtime.minimal_junit());
    return class_path;
}

}  // namespace

const Runtime& shared_runtime() {
    static const Runtime runtime({.java_home = archive::find_jdk_home().value(), .heap_megabytes = 128});
    return runtime;
}

Bench::Bench(ClassPath class_path, const Instrumented& instrumented, const Runtime& runtime)
    : environment(runtime, with_minimal_junit(std::move(class_path), runtime), instrumented) {}

Classes Bench::compile_test(const std::string& members) {
    const std::string imports = "import java.util.*; import org.junit.jupiter.api.*;\n";
    Compilation compiled = compile(worker, {{"T.java", imports + "public class T {" + members + "}"}});
    if (!compiled.succeeded()) throw std::runtime_error(compiled.errors.front().describe());
    return std::move(compiled.classes);
}

TestResult Bench::run(const std::string& statements, TestRunOptions options) {
    options.classes = compile_test("@Test void t() throws Throwable {" + statements + "}");
    return run_tests(worker, {{"T", "t"}}, options).results.at(0);
}

std::vector<std::string> statuses_of(const TestRun& run) {
    constexpr std::array names{"passed", "failed", "skipped", "timed out", "crashed", "missing"};
    std::vector<std::string> lines;
    for (const TestResult& result : run.results)
        lines.push_back(result.method + ": " + names.at(static_cast<std::size_t>(result.status)));
    return lines;
}

}  // namespace fika::worker::fixture
