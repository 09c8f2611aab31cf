#include "gates.hpp"

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"

namespace fika::cli {

std::vector<Flag> GateOptions::flags() {
    return {
        {"--fail-under", "PERCENT", &fail_under, "Exit with 1 if fewer of the calls than this are covered"},
        {"--baseline", "FILE", &baseline, "Exit with 1 if there are untested calls that this file does not accept"},
        {"--update-baseline", "", &update_baseline, "Write the baseline, accepting every call that is untested now"},
    };
}

Gates::Gates(const GateOptions& options, Session& session) : options_(options), session_(session) {
    if (!options.fail_under.empty()) {
        required_ = findings::Percent::parse(options.fail_under);
        if (!required_) {
            throw InputError("--fail-under", fmt::format("\"{}\" is not a percentage", options.fail_under),
                             "Write a number from 0 to 100, like 80 or 72.5");
        }
    }
    if (options.update_baseline && options.baseline.empty())
        throw InputError("--update-baseline", "no baseline is named", "Add --baseline FILE");
    if (!options.baseline.empty() && !options.update_baseline)
        baseline_ = findings::Baseline::read(options.baseline, session.context().limits);
}

findings::Outcome Gates::check() {
    if (required_ || !options_.baseline.empty()) require_coverage();
    findings::Outcome outcome;
    if (required_) outcome.share = check_share(*required_, session_.attribution().total);
    if (baseline_) outcome.baseline = check_baseline(*baseline_, session_.sites(), fingerprints());
    return outcome;
}

void Gates::update_baseline() {
    if (!options_.update_baseline) return;
    const std::size_t accepted = session_.attribution().total.untested();
    session_.create(options_.baseline, "a baseline that accepts " + counted(accepted, "untested call"))
        .write(findings::Baseline::of(session_.sites(), fingerprints()).text());
}

const findings::Fingerprints& Gates::fingerprints() {
    if (fingerprints_) return *fingerprints_;
    return fingerprints_.emplace(
        findings::fingerprint_sites(session_.graph(), session_.sites(), session_.context().workers));
}

/// Without data every call is untested: a baseline would accept them all, and never fail for lost tests again.
void Gates::require_coverage() {
    const std::string flag = required_ ? "--fail-under" : "--baseline";
    const std::string remedy = "Run the tests with JaCoCo on these classes, and add --jacoco if its data is elsewhere";
    if (session_.coverage().inputs().empty()) throw InputError(flag, "there is no coverage data to judge by", remedy);
    if (session_.attribution().total.covered > 0) return;
    for (const Diagnostic& diagnostic : session_.context().diagnostics.sorted()) {
        const std::string& code = diagnostic.code;
        if (code == "foreign-coverage" || code == "empty-coverage" || code == "stale-coverage") {
            throw InputError(flag,
                             fmt::format("the coverage data proves no call, and cannot be trusted ({}: {})",
                                         diagnostic.location, diagnostic.message),
                             remedy);
        }
    }
}

}  // namespace fika::cli
