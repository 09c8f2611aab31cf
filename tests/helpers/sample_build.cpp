#include "helpers/sample_build.hpp"

namespace fika::test {
namespace {

using workspace::Scope;

const char* const rule = "package text; public interface Rule { void apply(); }";

Path sample_folder() {
    const Path first = compile({
        {"text/Rule.java", rule},
        {"text/Text.java", R"(package text; public class Text {
            public static String quote(String s) { return "'".concat(s); }
            public static void gone() {}
            public static void trim() {}
            public static void unused() {} })"},
        {"check/Check.java", "package check; public class Check { public static void that() {} }"},
        {"check/FakeText.java", "package check; public class FakeText extends text.Text {}"},
        {"host/Host.java", "package host; public class Host { public static void serve() {} }"},
        {"core/Core.java", R"(package core; public class Core {
            public String quote() { return text.Text.quote(""); }
            public void leave() { text.Text.gone(); }
            public void run(text.Rule rule) { rule.apply(); } })"},
        {"app/AppRule.java",
         "package app; class AppRule implements text.Rule { public void apply() { text.Text.trim(); } }"},
        {"twin/Twin.java", R"(package twin; public class Twin implements text.Rule {
            public void apply() { host.Host.serve(); }
            public void run(text.Rule rule) { rule.apply(); } })"},
    });
    const Path second = compile({
        {"text/Rule.java", rule},
        {"text/Text.java", R"(package text; public class Text {
            public static String quote(String s) { return "`".concat(s); }
            public static void trim() {}
            public static void unused() {} })"},
    });
    return cached_folder("sample build of " + first.native() + second.native(), [&](const Path& folder) {
        const auto copy = [&](const Path& from, const char* package, const char* name) {
            std::filesystem::create_directories(folder / name);
            std::filesystem::copy(from / "classes" / package, folder / name / package);
        };
        for (const char* package : {"check", "host", "core", "app"}) copy(first, package, package);
        for (const char* module : {"left", "right"}) copy(first, "twin", module);
        copy(first, "text", "text-1");
        copy(second, "text", "text-2");
    });
}

}  // namespace

SampleBuild::SampleBuild() {
    inputs.jdk = open_jdk(archive::find_jdk_home().value_or("no JDK on the PATH"), opener);
    const auto add = [&](const std::string& name, const std::vector<std::pair<std::string, Scope>>& class_path) {
        program::ModuleInputs& module = inputs.modules.emplace_back(program::ModuleInputs{name, name});
        if (name != "war") module.classes.push_back(root(name));
        for (const auto& [entry, scope] : class_path) module.class_path.push_back({root(entry), scope});
    };
    add("core", {{"text-1", Scope::compile}, {"check", Scope::test}});
    add("war", {{"core", Scope::compile}, {"text-1", Scope::runtime}});
    add("app", {{"core", Scope::compile}, {"text-2", Scope::compile}});
    add("left", {{"text-1", Scope::compile}, {"host", Scope::provided}});
    add("right", {{"text-2", Scope::compile}, {"host", Scope::provided}});
}

archive::ClassRoot SampleBuild::root(const std::string& name) {
    static const Path folder = sample_folder();
    return {opener.open(folder / name), {}};
}

std::string names_of(const program::Program& program, std::span<const program::ModuleId> modules) {
    std::string names;
    for (const program::ModuleId module : modules) names.append(names.empty() ? "" : " ").append(program[module].name);
    return names;
}

}  // namespace fika::test
