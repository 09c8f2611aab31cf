#include "parsed_file.hpp"

#include <utility>

#include "fika/input/source/kotlin_text.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::excerpts {

ParsedFile::ParsedFile(const program::Program& program, const program::Class& type, const source::Focus& focus,
                       const source::SourceIndex& sources, const Context& context)
    : program_(program), context_(context), path_(type.source_path()) {
    if (!path_.ends_with(".java") && !is_kotlin()) {
        state_ = State::not_java;
    } else if (std::optional<source::SourceFile> found = sources.find(program, type)) {
        file_ = std::move(*found);
    } else {
        state_ = sources.has_paths() ? State::not_found : State::no_sources;
    }
    outline_ = is_kotlin() ? source::parse_kotlin_outline(file_.text) : source::parse_outline(file_.text, focus);
}

std::string ParsedFile::explain_absence(const program::Method& method) {
    switch (state_) {
        case State::no_sources:
            context_.diagnostics.add("missing-source", "--sources",
                                     "Some paths are written without their source. Pass --sources, or a JaCoCo HTML "
                                     "report that has source pages");
            return "no sources were given";
        case State::not_found:
            return report("missing-source", path_ + " is not among the sources", "Add its root with --sources");
        case State::not_java:
            return report("not-java", path_ + " is neither Java nor Kotlin",
                          "Its sites and paths come from the bytecode alone");
        case State::parsed: break;
    }
    if (outline_.has_errors) {
        return report("unreadable-source", path_ + " has syntax that the parser does not know",
                      "Paths through that code are written without its source");
    }
    if (is_kotlin()) return find(method).lines_fit ? report_generated() : report_stale();
    if (!uses_lombok_) uses_lombok_ = contains(file_.text, "lombok.");
    if (!*uses_lombok_ && !method.access().is_synthetic()) return report_stale();
    return report_generated();
}

std::string ParsedFile::report_generated() {
    return report("generated-code",
                  (uses_lombok_.value_or(false) ? "Lombok adds code that " : "the compiler adds code that ") + path_ +
                      " does not show",
                  "Paths through that code are written without its source");
}

std::string ParsedFile::report_stale() {
    return report(
        "stale-source", path_ + " does not fit the compiled class",
        "The file was edited, or the class rewritten, after compiling. Build again, or pass the sources of this build");
}

std::string ParsedFile::report(const char* code, std::string cause, std::string_view remedy) {
    if (std::exchange(last_reported_, code) != code) {
        context_.diagnostics.add(code, file_.location.empty() ? path_ : file_.location,
                                 cause + ". " + std::string(remedy));
    }
    return cause;
}

TextId ParsedFile::share(std::string_view part) {
    const auto start = static_cast<std::uint64_t>(part.data() - file_.text.data());
    TextId& id = shared_[start << 32U | part.size()];
    if (!id) id = add(std::string(part));
    return id;
}

}  // namespace fika::excerpts
