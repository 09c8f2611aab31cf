#include "traits.hpp"

#include <utility>

#include "statements.hpp"

namespace fika::select {
namespace {

struct Sign {
    std::string_view prefix;
    Trait trait;
};

constexpr Sign library_signs[] = {
    {"java/util/ServiceLoader", Trait::looks_up},
    {"java/lang/Process", Trait::leaves_jvm},

    {"com/tngtech/archunit/", Trait::scans},
    {"io/github/classgraph/", Trait::scans},
    {"org/reflections/", Trait::scans},
    {"com/google/common/reflect/ClassPath", Trait::scans},
    {"com/google/common/testing/AbstractPackageSanityTests", Trait::scans},
    {"org/springframework/modulith/core/", Trait::scans},
    {"org/springframework/context/annotation/ClassPathScanning", Trait::scans},
    {"org/junit/extensions/cpsuite/", Trait::scans},

    {"org/springframework/boot/test/", Trait::starts_container},
    {"org/springframework/boot/SpringApplication", Trait::starts_container},
    {"org/springframework/boot/builder/", Trait::starts_container},
    {"org/springframework/test/context/", Trait::starts_container},
    {"org/springframework/context/annotation/ComponentScan", Trait::starts_container},
    {"org/springframework/context/annotation/AnnotationConfig", Trait::starts_container},
    {"org/springframework/context/support/ClassPathXml", Trait::starts_container},
    {"org/springframework/context/support/FileSystemXml", Trait::starts_container},
    {"org/springframework/context/support/Generic", Trait::starts_container},
    {"org/springframework/web/context/support/AnnotationConfig", Trait::starts_container},
    {"io/quarkus/test/", Trait::starts_container},
    {"io/micronaut/test/", Trait::starts_container},
    {"io/micronaut/context/ApplicationContext", Trait::starts_container},
    {"io/helidon/microprofile/test", Trait::starts_container},
    {"io/dropwizard/testing/", Trait::starts_container},
    {"org/glassfish/jersey/test/", Trait::starts_container},
    {"org/jboss/weld/", Trait::starts_container},
    {"org/jboss/arquillian/", Trait::starts_container},
    {"javax/enterprise/inject/se/", Trait::starts_container},
    {"jakarta/enterprise/inject/se/", Trait::starts_container},
    {"javax/ejb/embeddable/", Trait::starts_container},
    {"jakarta/ejb/embeddable/", Trait::starts_container},
    {"javax/persistence/spi/", Trait::starts_container},
    {"jakarta/persistence/spi/", Trait::starts_container},

    {"org/springframework/web/bind/annotation/", Trait::handles_http},
    {"org/springframework/web/service/annotation/", Trait::handles_http},
    {"javax/ws/rs/", Trait::handles_http},
    {"jakarta/ws/rs/", Trait::handles_http},

    {"org/springframework/test/web/", Trait::calls_http},
    {"org/springframework/web/client/", Trait::calls_http},
    {"org/springframework/boot/test/web/", Trait::calls_http},
    {"org/springframework/web/reactive/function/client/", Trait::calls_http},
    {"javax/ws/rs/client/", Trait::calls_http},
    {"jakarta/ws/rs/client/", Trait::calls_http},
    {"io/restassured/", Trait::calls_http},
    {"com/jayway/restassured/", Trait::calls_http},
    {"java/net/http/", Trait::calls_http},
    {"java/net/URL", Trait::calls_http},
    {"java/net/Socket", Trait::calls_http},
    {"okhttp3/", Trait::calls_http},
    {"retrofit2/", Trait::calls_http},
    {"kong/unirest/", Trait::calls_http},
    {"org/apache/http/", Trait::calls_http},
    {"org/apache/hc/", Trait::calls_http},
    {"org/jboss/resteasy/spi/Dispatcher", Trait::calls_http},

    {"org/openqa/selenium/", Trait::drives_browser},
    {"com/codeborne/selenide/", Trait::drives_browser},
    {"com/microsoft/playwright/", Trait::drives_browser},
    {"com/gargoylesoftware/htmlunit/", Trait::drives_browser},
    {"org/htmlunit/", Trait::drives_browser},

    {"org/testng/annotations/", Trait::testng},
    {"io/cucumber/", Trait::cucumber},
    {"cucumber/api/", Trait::cucumber},
};

constexpr std::string_view loading_names[] = {"forName", "loadClass", "findClass"};
constexpr std::string_view look_up_names[] = {"getBean", "getBeansOfType", "getBeanProvider",
                                              "createEntityManagerFactory"};
constexpr std::string_view class_path_names[] = {"java.class.path", "target/classes", "build/classes"};

void add_library_signs(Traits& traits, std::string_view name) {
    for (const Sign& sign : library_signs) {
        if (name[0] == sign.prefix[0] && name.starts_with(sign.prefix)) traits.add(sign.trait);
    }
}

void add_word(Traits& traits, std::string_view word, const program::Program& program, const ClassNames& names) {
    const ClassNames::Named* named = names.find(word);
    if (named != nullptr) traits.uses.push_back(named);
    if (contains(word, ".") || (named != nullptr && !contains(word, "/"))) {
        traits.add(Trait::names_classes);
    } else if (named == nullptr && !word.starts_with("org/junit/") && program.find_in_project(word) != nullptr) {
        traits.add(Trait::lacks_class);
    }
}

}  // namespace

Traits traits_of(const program::Program& program, const program::Class& type, const ClassNames& names) {
    const classfile::ConstantPool& pool = type.file().pool;
    Traits traits;
    const auto add_words = [&](std::string_view text) {
        names.for_each_word(text, [&](std::string_view word) { add_word(traits, word, program, names); });
    };
    for (std::size_t at = 1; at < pool.size(); ++at) {
        const auto index = static_cast<std::uint16_t>(at);
        if (pool.tag(index) == classfile::Tag::string && contains_any(pool.string(index), class_path_names))
            traits.add(Trait::leaves_jvm);
    }
    for_each_utf8(pool, [&](std::string_view text) {
        add_words(text);
        if (text.size() < 7 || text[0] == '(') return;
        if (contains(text, "/")) return add_library_signs(traits, text.substr(text[0] == 'L' ? 1 : 0));
        if (is_one_of(text, loading_names)) traits.add(Trait::loads_by_name);
        if (is_one_of(text, look_up_names)) traits.add(text[0] == 'g' ? Trait::looks_up : Trait::starts_container);
        if (text.starts_with("Runtime") && text.ends_with("Annotations")) traits.add(Trait::annotated);
    });
    // Kotlin records there whose inline functions it copied.
    if (const auto map = type.file().attributes.find(pool, "SourceDebugExtension")) add_words(*map);
    sort_unique(traits.uses);
    return traits;
}

std::vector<Traits> survey_classes(const program::Program& program, const ClassNames& names, const Workers& workers) {
    const auto classes = program.classes();
    std::vector<Traits> all =
        workers.map(classes.size(), [&](std::size_t at) { return traits_of(program, *classes[at], names); });
    constexpr unsigned composable = static_cast<unsigned>(Trait::handles_http);
    for (bool grew = true; std::exchange(grew, false);) {
        for (Traits& traits : all) {
            for (const ClassNames::Named* used : traits.uses) {
                if (used->type == nullptr || !used->type->access().is_annotation()) continue;
                const unsigned more = all[used->type->id().index()].bits & composable & ~traits.bits;
                traits.bits |= more;
                grew = grew || more != 0;
            }
        }
    }
    return all;
}

bool confers(std::string_view class_name, Trait trait) {
    return std::ranges::any_of(
        library_signs, [&](const Sign& sign) { return sign.trait == trait && class_name.starts_with(sign.prefix); });
}

}  // namespace fika::select
