#include "table.hpp"

namespace fika::frameworks {

/// The libraries and compilers of which only a name or two matter.
Table libraries_table() {
    return {
        {Meaning::inert_annotation,
         {"java/lang/*", "kotlin/*", "scala/*", "groovy/*", "org/checkerframework/*", "com/google/errorprone/*",
          "net/jcip/*"}},
        {Meaning::inert_annotation,
         {"Override",
          "Deprecated",
          "SuppressWarnings",
          "SafeVarargs",
          "FunctionalInterface",
          "Serial",
          "Nullable",
          "Nonnull",
          "NonNull",
          "CheckForNull",
          "NullMarked",
          "CheckReturnValue",
          "Generated",
          "ThreadSafe",
          "GuardedBy",
          "API",
          "Beta",
          "VisibleForTesting",
          "CanIgnoreReturnValue",
          "SuppressFBWarnings"}},
        {Meaning::injects, {"Reference", "Provides"}},
        {Meaning::starts_container, {"io/micronaut/test/*", "io/micronaut/context/ApplicationContext*"}},
        {Meaning::generates_subtype, {"org/mapstruct/*", "org/immutables/*"}},
        {Meaning::provides_service, {"AutoService", "MetaInfServices", "ServiceProvider"}},
        {Meaning::scans_classes,
         {"com/tngtech/archunit/*", "io/github/classgraph/*", "org/reflections/*",
          "com/google/common/reflect/ClassPath*", "com/google/common/testing/AbstractPackageSanityTests*"}},
        {Meaning::http_client,
         {"java/net/http/*", "java/net/URL*", "java/net/Socket*", "io/restassured/*", "com/jayway/restassured/*",
          "okhttp3/*", "retrofit2/*", "kong/unirest/*", "org/apache/http/*", "org/apache/hc/*"}},
        {Meaning::browser,
         {"org/openqa/selenium/*", "com/codeborne/selenide/*", "com/microsoft/playwright/*",
          "com/gargoylesoftware/htmlunit/*", "org/htmlunit/*"}},
        {Meaning::settings_file,
         {"reference.conf*", "ehcache*", "archunit*", "karate-config*", "testcontainers*", "mybatis-config*"}},
        {Meaning::settings_folder, {"*/db/*"}},
    };
}

}  // namespace fika::frameworks
