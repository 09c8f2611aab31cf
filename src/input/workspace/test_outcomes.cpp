#include "fika/input/workspace/test_outcomes.hpp"

#include <pugixml.hpp>

#include "fika/input/workspace/test_reports.hpp"

namespace fika::workspace {

std::vector<TestOutcome> read_test_outcomes(const Module& module) {
    std::vector<TestOutcome> outcomes;
    for (const TestReport& report : list_test_reports(module)) {
        pugi::xml_document document;
        if (!document.load_file(report.file.c_str())) continue;
        for (const pugi::xml_node test : document.child("testsuite").children("testcase")) {
            if (!test.child("skipped").empty()) continue;
            const std::string_view name = test.attribute("name").value();
            outcomes.push_back({test.attribute("classname").value(),
                                std::string(name.substr(0, name.find_first_of("([{"))),
                                !test.child("failure").empty() || !test.child("error").empty()});
        }
    }
    return outcomes;
}

}  // namespace fika::workspace
