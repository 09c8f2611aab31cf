#include "gradle_jacoco.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "fika/input/workspace/enclosing_build.hpp"
#include "fika/support/base/strings.hpp"
#include "gradle_scripts.hpp"
#include "gradle_tokens.hpp"

namespace fika::workspace {
namespace {

/// The parts of a build's scripts that configure one project.
class ProjectScripts {
public:
    explicit ProjectScripts(const Path& project) : project_(project), root_(gradle_root(project)) {
        find_convention_plugins();
        add(script_text(project, "build"), true);
        for (Path folder = project; folder != root_ && folder.has_relative_path();) {
            folder = folder.parent_path();
            add(script_text(folder, "build"), false);
        }
        // The list grows as it is read.
        for (std::size_t at = 0; at < own.size(); ++at) {  // NOLINT(modernize-loop-convert)
            const Path script = script_named_by(own[at]);
            if (!script.empty() && applied_.insert(script).second) add(map_file(script).view(), true);
        }
    }

    std::vector<ScriptToken> own;
    std::vector<ScriptToken> others;  ///< The rest of those scripts, which may define variables.

private:
    void find_convention_plugins() {
        for (const char* build : {"buildSrc", "build-logic", "build-logic/convention"}) {
            for (const char* language : {"groovy", "kotlin"}) {
                for (const Path& file : list_folder(root_ / build / "src/main" / language)) {
                    const std::string name = file.filename().generic_string();
                    if (contains(name, ".gradle") && is_file(file))
                        plugins_[name.substr(0, name.rfind(".gradle"))] = file;
                }
            }
        }
    }

    [[nodiscard]] Path script_named_by(const ScriptToken& token) const {
        if (token.kind == ScriptToken::Kind::word) return {};
        if (const auto plugin = plugins_.find(token.text); plugin != plugins_.end()) return plugin->second;
        if (!token.text.ends_with(".gradle") && !token.text.ends_with(".gradle.kts")) return {};
        const std::string name = token.text.starts_with('$') ? token.text.substr(token.text.find('/') + 1) : token.text;
        for (const Path& folder : {project_, root_}) {
            if (is_file(folder / name)) return resolved(folder / name);
        }
        return {};
    }

    /// How many tokens open a block about other projects, and whether that is about ours.
    [[nodiscard]] std::pair<std::size_t, bool> heading_of(ScriptTokens tokens, bool is_own) const {
        if (tokens.size() > 1 && tokens[1].is_mark("{")) {
            if (tokens[0].is_word("allprojects")) return {1, true};
            if (tokens[0].is_word("subprojects")) return {1, !is_own};
        }
        if (tokens.size() > 4 && tokens[0].is_word("project") && tokens[3].is_mark(")") && tokens[4].is_mark("{"))
            return {4, after_last(tokens[2].text, ':') == project_.filename().generic_string()};
        return {0, is_own};
    }

    void add(std::string_view script, bool is_own) {
        const std::vector<ScriptToken> all = script_tokens(std::string(script) + '\n');
        for (ScriptTokens rest = all; !rest.empty();) {
            const auto [heading, applies] = heading_of(rest, is_own);
            const ScriptTokens part = heading > 0 ? leading_brackets(rest.subspan(heading)) : rest.first(1);
            std::vector<ScriptToken>& list = applies ? own : others;
            list.insert(list.end(), part.begin(), part.end());
            rest = rest.subspan(heading + part.size());
        }
    }

    Path project_;
    Path root_;
    std::map<std::string, Path> plugins_;
    std::set<Path> applied_;
};

bool is_exclusion(const ScriptToken& token) {
    return token.text == "exclude" || token.text == "excludes" || token.text == "setExcludes";
}

/// What follows the word `exclude`: as a call, as an assignment, or as one named argument among others.
ScriptTokens arguments_in(ScriptTokens tokens) {
    if (!tokens.empty() && tokens[0].is_mark("(")) return leading_brackets(tokens);
    tokens = leading_statement(tokens);
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        if (tokens[at + 1].is_mark(":=") || tokens[at + 1].is_word("to")) return tokens.first(at);
    }
    return tokens;
}

/// Gathers the patterns that the statements about `classDirectories` exclude, also through variables.
class ExcludedFiles {
public:
    explicit ExcludedFiles(const ProjectScripts& scripts) : scripts_(scripts) {
        for (ScriptTokens rest = scripts.own; !rest.empty(); rest = rest.subspan(1)) {
            if (!rest[0].is_word("classDirectories") && !rest[0].is_word("setClassDirectories")) continue;
            followed_.clear();
            read_files(leading_statement(rest).subspan(1));
        }
    }

    std::vector<std::string> patterns;

private:
    static constexpr std::size_t most_variables = 100;

    void read_files(ScriptTokens tokens) {
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (!is_exclusion(tokens[at])) {
                read_files(value_of(tokens[at]));
                continue;
            }
            const ScriptTokens arguments = arguments_in(tokens.subspan(at + 1));
            read_patterns(arguments);
            at += arguments.size();
        }
    }

    void read_patterns(ScriptTokens tokens) {
        // A closure computes its patterns, so the strings in and before it are only pieces.
        if (std::ranges::any_of(tokens, [](const ScriptToken& token) { return token.is_mark("{"); })) return;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const bool is_piece =
                (at > 0 && tokens[at - 1].is_mark("+")) || (at + 1 < tokens.size() && tokens[at + 1].is_mark("+."));
            if (tokens[at].kind == ScriptToken::Kind::string && !is_piece) patterns.push_back(tokens[at].text);
            read_patterns(value_of(tokens[at]));
        }
    }

    /// Nothing unless it is a variable that is met for the first time.
    ScriptTokens value_of(const ScriptToken& name) {
        if (name.kind != ScriptToken::Kind::word || followed_.size() == most_variables) return {};
        for (const ScriptTokens tokens : {ScriptTokens(scripts_.own), ScriptTokens(scripts_.others)}) {
            const ScriptTokens value = definition_in(tokens, name);
            if (!value.empty()) return followed_.insert(name.text).second ? value : ScriptTokens();
        }
        return {};
    }

    static ScriptTokens definition_in(ScriptTokens tokens, const ScriptToken& name) {
        for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
            if (!tokens[at].is_word(name.text)) continue;
            const ScriptToken& before = tokens[at - 1];
            const bool is_declared = before.is_word("def") || before.is_word("val") || before.is_word("var");
            // Without a declaration, `excludes = ...` sets a property of some task.
            const bool is_assigned =
                tokens[at + 1].is_mark("=") && !is_exclusion(name) && name.text != "classDirectories";
            if (is_declared || is_assigned) return leading_statement(tokens.subspan(at + 1));
        }
        return {};
    }

    const ProjectScripts& scripts_;
    std::set<std::string> followed_;
};

std::vector<std::string> excluded_from_agent(ScriptTokens tokens) {
    std::string script;
    for (const ScriptToken& token : tokens) {
        if (token.kind == ScriptToken::Kind::template_string) continue;
        script += token.kind == ScriptToken::Kind::string ? '"' + token.text + '"' : token.text;
    }
    AgentOptions agent;
    agent.add_script(script);
    return std::move(agent.excludes);
}

}  // namespace

JacocoExclusions gradle_exclusions(const Path& project) {
    const ProjectScripts scripts(project);
    JacocoExclusions::Filter report;
    for (const std::string& pattern : ExcludedFiles(scripts).patterns) {
        // Unlike Maven, Gradle does not enter a folder that a pattern matches.
        if (!pattern.empty()) report.excludes.push_back(pattern.ends_with('/') ? pattern : pattern + '/');
    }
    const JacocoExclusions::Filter agent{true, {}, excluded_from_agent(scripts.own)};
    JacocoExclusions exclusions;
    exclusions.goals = {{report}, {agent}};
    return exclusions;
}

}  // namespace fika::workspace
