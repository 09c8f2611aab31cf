#include "gherkin.hpp"

#include <optional>
#include <utility>

#include "words.hpp"

namespace fika::select {
namespace {

using Strings = std::vector<std::string>;

constexpr std::string_view step_keywords[] = {"Given ", "When ", "Then ", "And ", "But ", "* "};
constexpr std::string_view scenario_keywords[] = {"Scenario", "Example", "Scenario Outline", "Scenario Template"};
constexpr std::string_view feature_keywords[] = {"Feature", "Business Need", "Ability"};

Strings concatenated(Strings first, const Strings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Strings cells_of(std::string_view row) {
    Strings cells;
    std::string cell;
    for (std::size_t at = 1; at < row.size(); ++at) {
        if (row[at] == '|') {
            cells.emplace_back(trim(std::exchange(cell, {})));
        } else if (row[at] == '\\' && at + 1 < row.size() && contains("|\\n", row.substr(at + 1, 1))) {
            cell += row[++at] == 'n' ? '\n' : row[at];
        } else {
            cell += row[at];
        }
    }
    return cells;
}

std::string filled_in(std::string step, const Strings& columns, const Strings& cells) {
    for (std::size_t column = 0; column < std::min(columns.size(), cells.size()); ++column) {
        const std::string placeholder = '<' + columns[column] + '>';
        for (std::size_t at = 0; (at = step.find(placeholder, at)) != std::string::npos; at += cells[column].size())
            step.replace(at, placeholder.size(), cells[column]);
    }
    return step;
}

class FeatureParser {
public:
    Feature run(std::string_view text) && {
        for (const std::string_view line : split(text, '\n')) {
            ++line_;
            read(line);
        }
        close_scenario();
        if (is_foreign_) feature_.scenarios.clear();
        return std::move(feature_);
    }

private:
    /// What a feature or a rule gives to its scenarios, or what a scenario has itself.
    struct Level {
        Strings tags;
        Strings steps;
    };

    void read(std::string_view raw) {
        const std::string_view line = trim(raw);
        if (!fence_.empty()) {
            feature_.normalised.append(raw).append("\n");
            if (line.starts_with(fence_)) fence_ = {};
            return;
        }
        const bool names_language =
            line.starts_with('#') && trim(line.substr(1)).starts_with("language") && contains(line, ":");
        if (names_language && feature_.normalised.empty()) is_foreign_ = trim(after_last(line, ':')) != "en";
        if (line.empty() || (line.starts_with('#') && !names_language)) return;
        if (line.starts_with('|')) return read_row(cells_of(line));
        // The margin of a fence is taken from the lines within it.
        const bool is_fence = line.starts_with(R"(""")") || line.starts_with("```");
        feature_.normalised.append(is_fence ? raw : line).append("\n");
        if (is_fence) {
            fence_ = line.substr(0, 3);
        } else if (line.starts_with('@')) {
            for (const std::string_view tag : split(line.substr(0, line.find(" #")), '@')) {
                if (!trim(tag).empty()) tags_.push_back('@' + std::string(trim(tag)));
            }
        } else if (starts_with_any(line, step_keywords)) {
            if (steps_ != nullptr) steps_->emplace_back(trim(line.substr(line.find(' '))));
        } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
            read_heading(line.substr(0, colon), trim(line.substr(colon + 1)));
        }
    }

    void read_heading(std::string_view keyword, std::string_view name) {
        if (is_one_of(keyword, feature_keywords)) {
            top_.tags = std::exchange(tags_, {});
        } else if (keyword == "Rule") {
            close_scenario();
            rule_ = {std::exchange(tags_, {}), {}};
        } else if (keyword == "Background") {
            steps_ = rule_ ? &rule_->steps : &top_.steps;
        } else if (is_one_of(keyword, scenario_keywords)) {
            close_scenario();
            const Level above = rule_.value_or(Level());
            own_ = {concatenated(concatenated(top_.tags, above.tags), std::exchange(tags_, {})), {}};
            feature_.scenarios.push_back({line_, std::string(name), concatenated(top_.steps, above.steps)});
            steps_ = &own_.steps;
            in_scenario_ = true;
        } else if (in_scenario_ && (keyword == "Examples" || keyword == "Scenarios")) {
            feature_.scenarios.back().tag_sets.push_back(concatenated(own_.tags, std::exchange(tags_, {})));
            columns_.clear();
            steps_ = nullptr;
        }
    }

    void read_row(const Strings& cells) {
        for (const std::string& cell : cells) feature_.normalised.append(cell).append("\t|");
        feature_.normalised += '\n';
        if (!in_scenario_ || steps_ != nullptr) return;
        if (columns_.empty()) {
            columns_ = cells;
            return;
        }
        for (const std::string& step : own_.steps)
            feature_.scenarios.back().steps.push_back(filled_in(step, columns_, cells));
    }

    void close_scenario() {
        steps_ = nullptr;
        if (!std::exchange(in_scenario_, false)) return;
        Feature::Scenario& scenario = feature_.scenarios.back();
        if (scenario.tag_sets.empty()) {
            scenario.tag_sets.push_back(own_.tags);
            scenario.steps = concatenated(std::move(scenario.steps), own_.steps);
        }
        sort_unique(scenario.steps);
    }

    Feature feature_;
    std::uint32_t line_ = 0;
    bool is_foreign_ = false;
    bool in_scenario_ = false;
    std::string_view fence_;
    Strings tags_;  ///< For the next heading.
    Level top_;
    std::optional<Level> rule_;
    Level own_;
    Strings* steps_ = nullptr;  ///< Where the next step goes.
    Strings columns_;
};

/// Operator precedence, with stacks rather than recursion.
class TagExpression {
public:
    explicit TagExpression(const Strings& tags) : tags_(tags) {}

    bool holds(std::string_view text) {
        while (!(text = trim(text)).empty()) {
            const std::string_view word = text.substr(0, std::max<std::size_t>(text.find_first_of(" \t()"), 1));
            text.remove_prefix(word.size());
            if (word == "(" || word == "not") {
                operators_.push_back(word);
            } else if (word == ")" || word == "and" || word == "or") {
                apply_down_to(word == "and" ? "or" : "(");
                if (word != ")") operators_.push_back(word);
                if (word == ")" && !operators_.empty()) operators_.pop_back();
            } else {
                is_readable_ =
                    is_readable_ && word.starts_with('@') && word.find_first_of(",\\") == std::string_view::npos;
                values_.push_back(std::ranges::count(tags_, word) > 0);
            }
        }
        apply_down_to("(");
        return !is_readable_ || !operators_.empty() || values_.size() != 1 || values_.back();
    }

private:
    void apply_down_to(std::string_view weaker) {
        for (; !operators_.empty() && operators_.back() != "(" && operators_.back() != weaker; operators_.pop_back()) {
            const bool right = pop();
            if (operators_.back() == "not") {
                values_.push_back(!right);
            } else {
                const bool left = pop();
                values_.push_back(operators_.back() == "and" ? left && right : left || right);
            }
        }
    }

    bool pop() {
        is_readable_ = is_readable_ && !values_.empty();
        if (values_.empty()) return true;
        const bool value = values_.back();
        values_.pop_back();
        return value;
    }

    const Strings& tags_;
    std::vector<std::string_view> operators_;
    std::vector<bool> values_;
    bool is_readable_ = true;
};

}  // namespace

Feature parse_feature(std::string_view text) { return FeatureParser().run(text); }

bool tag_expression_holds(std::string_view expression, const Strings& tags) {
    return TagExpression(tags).holds(expression);
}

}  // namespace fika::select
