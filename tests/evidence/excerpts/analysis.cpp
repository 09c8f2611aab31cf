#include "analysis.hpp"

#include <algorithm>
#include <stdexcept>

#include "fika/evidence/reach/find_sites.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::excerpts {
namespace {

Path library() { return test::compile(fixture_sources("library"), {"--release", "8"}) / "classes"; }

}  // namespace

Path fixture_folder(const std::string& name) { return test::source_root() / "tests/evidence/excerpts/fixtures" / name; }

test::Files fixture_sources(const std::string& name) {
    const Path folder = fixture_folder(name);
    test::Files files;
    for (const std::string& file : list_files_below(folder)) files[file] = test::contents_of(folder / file);
    return files;
}

std::vector<std::string> javac(std::vector<std::string> options, const Path& program) {
    options.insert(options.begin(), {program, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8"});
    return options;
}

Path compiled(const test::Files& sources, std::vector<std::string> command) {
    const auto class_path = std::ranges::find(command, "-classpath");
    if (class_path != command.end()) {
        class_path[1] += ':' + library().native();
    } else {
        command.insert(command.end(), {"-cp", library()});
    }
    command.insert(command.end(), {"-d", "classes"});
    std::string key;
    for (const auto& [name, text] : sources) {
        command.push_back(name);
        key += text;
    }
    for (const std::string& word : command) key += '\n' + word;
    const auto build = [&](const Path& folder) {
        test::write_files(folder, sources);
        create_directory(folder / "classes");
        test::run(command, folder);
    };
    return test::cached_folder(key, build) / "classes";
}

Analysis::Analysis(const Path& classes, source::SourceInputs sources, const std::string& encoding)
    : loaded({classes}, {library()}) {
    loaded.context.encodings.named = encoding;
    const program::Program& program = *loaded.program;
    const callgraph::CallGraph graph(program, loaded.context);
    sites = reach::find_sites(graph, {}, coverage::Coverage({}, program, loaded.context), loaded.context);
    const reach::Routes routes(graph, reach::callers_of(sites), loaded.context);
    const source::SourceIndex index(std::move(sources), loaded.opener, loaded.context);
    records = build_records(program, sites, routes, index, loaded.context);
}

const Record& Analysis::record(std::string_view entry_point, std::string_view target) const {
    const auto fits = [&](const Record& item) {
        return records.approaches[item.approach].entry_point == loaded.method(entry_point).id &&
               sites[records.goals[item.goal].sites.front()].target.name == target;
    };
    if (std::ranges::count_if(records.items, fits) != 1) throw std::runtime_error("not exactly one such record");
    return *std::ranges::find_if(records.items, fits);
}

std::string Analysis::text_of(const Excerpt& excerpt) const {
    std::string text;
    for (const Excerpt::Part& part : excerpt.parts) {
        std::uint32_t number = 0;
        for (const std::string_view line : split(records.texts[part.text], '\n')) {
            text.append(text.empty() ? "" : "\n").append(line);
            if (std::ranges::count(part.marked_lines, number++) > 0) text += excerpt.comment;
        }
    }
    return text;
}

std::string Analysis::caller_text(std::string_view entry_point, std::string_view target) const {
    return text_of(records.excerpts[records.path_of(record(entry_point, target)).back()]);
}

std::vector<std::string> Analysis::texts_of(const std::vector<TextId>& ids) const {
    std::vector<std::string> texts;
    for (const TextId id : ids) texts.push_back(records.texts[id]);
    return texts;
}

std::vector<std::string> Analysis::diagnostic_codes() const {
    std::vector<std::string> codes;
    for (const Diagnostic& diagnostic : loaded.context.diagnostics.sorted()) codes.push_back(diagnostic.code);
    return codes;
}

}  // namespace fika::excerpts
