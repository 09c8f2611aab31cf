#include <algorithm>
#include <charconv>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/strings.hpp"
#include "paths.hpp"
#include "surefire.hpp"

namespace fika::workspace {
namespace {

/// 8 for `1.8.0`, and 0 for no number.
int release_in(std::string_view version) {
    version = trim(version);
    if (version.starts_with("1.")) version.remove_prefix(2);
    int release = 0;
    std::from_chars(version.data(), version.data() + version.size(), release);
    return release;
}

/// A version, or a range like `[11,17)`. A JDK's version is above that of its release, so `(17,` takes Java 17.
bool fits_jdk(std::string_view wanted, int release) {
    if (!wanted.starts_with('[') && !wanted.starts_with('(')) return release_in(wanted) == release;
    const std::vector<std::string_view> bounds = split(wanted.substr(1), ',');
    const int end = bounds.size() > 1 ? release_in(bounds[1]) : 0;
    return release >= release_in(bounds[0]) && (end == 0 || release < end);
}

/// A `!` in front turns a condition round. One that is not stated holds.
template <typename Test>
bool holds(std::string_view condition, const Test& test) {
    return condition.empty() || (condition.starts_with('!') ? !test(condition.substr(1)) : test(condition));
}

bool fits_property(pugi::xml_node property, const Properties& overrides) {
    const std::string name = text_of(property, "name");
    const auto value_of = [&](std::string_view key) {
        const std::string reference = "${" + std::string(key) + '}';
        const std::string value = interpolate(reference, overrides);
        return value == reference ? "" : value;
    };
    if (!property.child("value")) return holds(name, [&](std::string_view key) { return !value_of(key).empty(); });
    return holds(text_of(property, "value"), [&](std::string_view value) { return value_of(name) == value; });
}

bool meets_conditions(pugi::xml_node profile, const PomModel& model, const MavenRun& run) {
    const pugi::xml_node activation = profile.child("activation");
    const auto is_condition = [](pugi::xml_node node) { return std::string_view(node.name()) != "activeByDefault"; };
    if (std::none_of(activation.begin(), activation.end(), is_condition)) return false;
    const auto is_here = [](std::string_view system) { return system == "unix" || system == "linux"; };
    const std::string exists = text_of(activation.child("file"), "exists");
    const std::string missing = text_of(activation.child("file"), "missing");
    return holds(text_of(activation, "jdk"), [&](std::string_view jdk) { return fits_jdk(jdk, run.java_release); }) &&
           holds(lower_case(text_of(activation.child("os"), "family")), is_here) &&
           holds(lower_case(text_of(activation.child("os"), "name")), is_here) &&
           fits_property(activation.child("property"), run.overrides) &&
           (exists.empty() || is_present(model.path(exists))) && (missing.empty() || !is_present(model.path(missing)));
}

}  // namespace

bool is_active(pugi::xml_node profile, const PomModel& model, const MavenRun& run) {
    const auto is_met = [&](pugi::xml_node one) { return meets_conditions(one, model, run); };
    const XmlNodes of_its_pom = descend({profile.parent()}, {"profile"});
    return is_met(profile) || (text_of(profile.child("activation"), "activeByDefault") == "true" &&
                               std::ranges::none_of(of_its_pom, is_met));
}

}  // namespace fika::workspace
