#include "fika/support/base/strings.hpp"
#include "table.hpp"

namespace fika::frameworks {

/// Before version 5, its package was `cucumber.api`.
Table cucumber_table() {
    return {
        {Meaning::scenario_library, {"io/cucumber/*", "cucumber/api/*"}},
        {Meaning::suite, {"io/cucumber/junit/platform/engine/Cucumber", "AbstractTestNGCucumberTests"}},
        {Meaning::scenario_runner, {"io/cucumber/junit/platform/engine/Cucumber", "AbstractTestNGCucumberTests"}},
        {Meaning::scenario_engine, {"cucumber", "*/Cucumber*"}},
        {Meaning::glue, {"io/cucumber/java/*", "cucumber/api/java/*"}},
        {Meaning::regex_glue, {"cucumber/api/java/*"}},
        {Meaning::tagged_hook, {"Before", "After", "BeforeStep", "AfterStep"}},
        {Meaning::lambda_glue, {"io/cucumber/java8/*", "cucumber/api/java8/*"}},
        {Meaning::glue_context, {"CucumberContextConfiguration"}},
        {Meaning::settings_file, {"cucumber*"}},
    };
}

bool may_import_glue(std::string_view source) { return contains(source, "cucumber."); }

}  // namespace fika::frameworks
