#include "dependences.hpp"
#include "fika/support/base/text.hpp"
#include "fika/support/vcs/contents.hpp"
#include "gherkin.hpp"
#include "statements.hpp"
#include "step_pattern.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;

struct FeatureFile {
    std::string path;
    std::string resource;
    std::string text;
    program::ModuleId module;
    program::ArtifactId artifact;
};

enum class RunsScenarios : std::uint8_t { no, among_others, only };

/// Whether an annotation of a suite selects a package or a folder with features.
bool selects_features(const Annotation& annotation, std::span<const Scenario> scenarios) {
    if (!means(annotation.type, Meaning::selects_tests)) return false;
    return std::ranges::any_of(annotation.texts("value"), [&](std::string_view place) {
        return std::ranges::any_of(scenarios, [&](const Scenario& scenario) {
            return scenario.resource.starts_with(replaced(place, '.', '/')) || contains(scenario.path, place);
        });
    });
}

bool makes_runner(const Annotation& annotation) {
    const auto is_engine = [](const Annotation::Value& value) { return means(value.text, Meaning::scenario_engine); };
    return means(annotation.type, Meaning::scenario_runner) ||
           (means(annotation.type, Meaning::chooses_runner) && std::ranges::any_of(annotation.values, is_engine));
}

RunsScenarios runs_scenarios(const program::Program& program, const TestClass& test,
                             std::span<const Scenario> scenarios) {
    if (test.is_divisible) return RunsScenarios::no;
    bool is_runner = false;
    bool has_classes = false;
    bool has_features = false;
    for (const Class* owner : program.lineage(*test.type).classes) {
        is_runner |= means(owner->file().super_name, Meaning::scenario_runner);
        for (const Annotation& annotation : frameworks::with_meta(program, annotations_of(*owner))) {
            has_classes |= means(annotation.type, Meaning::selects_classes);
            has_features |= selects_features(annotation, scenarios);
            is_runner |= makes_runner(annotation);
        }
    }
    const auto is_own = [](const Method* method) { return method->owner->in_project(); };
    if (is_runner && !has_classes && std::ranges::none_of(test.methods, is_own)) return RunsScenarios::only;
    return is_runner || has_features ? RunsScenarios::among_others : RunsScenarios::no;
}

/// Joins scenarios to their glue.
class CucumberFinder {
public:
    explicit CucumberFinder(Dependences& deps) : deps_(deps), graph_(deps.graph), shared_(graph_.add()) {}

    void run(const vcs::Repository& repository) {
        for (const Class* type : deps_.program.classes()) {
            if (deps_.traits(*type).has(Trait::cucumber)) read_glue(*type);
        }
        const auto is_glue_change = [](const Change& change) { return change.in_cucumber_glue; };
        if (glue_.empty() && std::ranges::none_of(deps_.scope.changes, is_glue_change)) return;
        for (const FeatureFile& file : find_features(repository)) add_feature(file);

        // A pattern that is repeated or malformed fails all scenarios, and a hook that is gone leaves no trace.
        for (const Change& change : deps_.scope.changes) {
            if (change.in_cucumber_glue) graph_.link(shared_, deps_.node_of(change), Via::hook);
            if (change.path.ends_with(".feature") && !deps_.suite.scenarios.empty()) deps_.fully_linked.insert(&change);
        }
        std::erase_if(deps_.suite.classes, [&](const TestClass& test) {
            const RunsScenarios runs = runs_scenarios(deps_.program.from(*test.type), test, deps_.suite.scenarios);
            if (runs == RunsScenarios::no) return false;
            if (deps_.suite.scenarios.empty()) {
                graph_.link(Graph::type(*test.type), all_glue(), Via::step);
                return false;
            }
            deps_.suite.runners.push_back(test.type);
            graph_.link(shared_, graph_.members(*test.type), Via::fixture);
            return runs == RunsScenarios::only;
        });
        for (Scenario& scenario : deps_.suite.scenarios) scenario.runners = runners_of(scenario);
    }

private:
    struct Definition {
        StepPattern pattern;
        Node node;
    };

    struct Hook {
        std::string_view tags;
        Node node;
    };

    /// A module that has glue can run its features without a runner. Those of any other are there for others to run.
    [[nodiscard]] std::vector<const Class*> runners_of(const Scenario& scenario) const {
        std::vector<const Class*> runners = deps_.suite.runners;
        if (!scenario.artifact) return runners;
        const program::Program& view = deps_.program.from_tests_of(scenario.module);
        if (std::ranges::none_of(glue_, [&](const Class* glue) { return view.sees(*glue); })) return runners;
        std::erase_if(runners, [&](const Class* runner) {
            return runner->module() != scenario.module && !deps_.program.from(*runner).sees(scenario.artifact);
        });
        return runners;
    }

    void read_glue(const Class& type) {
        const std::size_t first = nodes_.size();
        for (const Method& method : type.methods()) {
            for (const Annotation& annotation : annotations_of(method)) {
                if (means(annotation.type, Meaning::glue)) read_annotation(method, annotation);
            }
        }
        for (std::size_t at = first; at < nodes_.size(); ++at) link_object(nodes_[at], type);

        const bool has_lambdas =
            std::ranges::any_of(type.file().interfaces, [](auto name) { return means(name, Meaning::lambda_glue); });
        const bool configures = has_any(annotations_of(type), Meaning::glue_context);
        // Cucumber makes such a class for every scenario.
        if (has_lambdas || configures) graph_.link(shared_, graph_.members(type), Via::hook);
        if (has_lambdas) {
            for (const PlacedText& text : texts_of(type)) definitions_.push_back({StepPattern::of(text.text), shared_});
        }
        if (has_lambdas || nodes_.size() > first) glue_.push_back(&type);
    }

    void read_annotation(const Method& method, const Annotation& annotation) {
        const std::vector<std::string_view> values = annotation.texts("value");
        // The annotations of steps lie in a package for each language.
        const bool is_step = !before_last(annotation.type, '/').ends_with("/java");
        if (annotation.on_parameter || (is_step && values.empty())) return;
        graph_.set_kind(method, MethodKind::on_request);
        const Node node = nodes_.emplace_back(graph_.add());
        graph_.link(node, graph_.method(method.id), is_step ? Via::step : Via::hook);
        if (is_step) {
            definitions_.push_back({StepPattern::of(values.front()), node});
            if (means(annotation.type, Meaning::regex_glue))
                definitions_.push_back({StepPattern::regular(values.front()), node});
        } else {
            const bool has_tags = means(annotation.type, Meaning::tagged_hook) && values.size() == 1;
            hooks_.push_back({has_tags ? values.front() : "", node});
        }
    }

    /// An object factory also makes the arguments of its constructor.
    void link_object(Node node, const Class& type) {
        deps_.link_instance(node, type, Via::step);
        for (const Method& method : type.methods()) {
            if (!method.info->is_constructor()) continue;
            for (const std::string_view name : classes_in_signature(type, *method.info)) {
                if (deps_.program.find_in_project(name) != nullptr)
                    graph_.link(node, deps_.subtypes_of(name, type, true), Via::injection);
            }
        }
    }

    Node all_glue() {
        const Node node = graph_.add();
        graph_.link(node, shared_, Via::hook);
        for (const Node glue : nodes_) graph_.link(node, glue, Via::step);
        return node;
    }

    /// As in `@SelectDirectories("../specs")`.
    [[nodiscard]] bool is_named_by_runner(const std::string& path) const {
        const auto leads_there = [&](std::string_view text) {
            const std::size_t up = text.rfind("../");
            return up != std::string_view::npos && contains('/' + path, text.substr(up + 2));
        };
        return std::ranges::any_of(deps_.suite.classes, [&](const TestClass& test) {
            return !test.is_divisible && std::ranges::any_of(annotations_of(*test.type), [&](const Annotation& one) {
                return std::ranges::any_of(one.values, leads_there, &Annotation::Value::text);
            });
        });
    }

    /// The repository has the new text, whether or not the build has copied it. Jars can hold more.
    std::vector<FeatureFile> find_features(const vcs::Repository& repository) const {
        constexpr std::string_view extension[] = {".feature"};
        const std::string colon[] = {":"};
        std::vector<vcs::Version> versions = files_with_words(repository, deps_.scope.range, extension, colon);
        std::erase_if(versions, [&](const vcs::Version& version) {
            const Role role = deps_.layout.role_of(version.path, true);
            return role != Role::resource && (role != Role::outside || !is_named_by_runner(version.path));
        });
        const Limit& limit = deps_.context.limits.source_size;
        const std::vector<std::string> contents = read_versions(repository, versions, limit);
        std::vector<FeatureFile> files;
        for (std::size_t at = 0; at < versions.size(); ++at) {
            const std::string& path = versions[at].path;
            const std::size_t root = ('/' + path).find("/resources/");
            files.push_back({path, root == std::string::npos ? "" : path.substr(root + 10),
                             decode_text(contents[at]).utf8, deps_.layout.module_of(path)});
        }
        for (std::size_t at = 0; at < deps_.program.artifact_count(); ++at) {
            const program::Artifact& artifact = deps_.program[program::ArtifactId(at)];
            if (!artifact.holds_project) continue;
            for (const archive::Entry& entry : artifact.root.container->entries()) {
                if (!entry.name.ends_with(".feature")) continue;
                const auto is_original = [&](const std::string& path) { return ends_with_path(path, entry.name); };
                auto original = std::ranges::find_if(files, [&](const FeatureFile& file) {
                    return file.module == artifact.module && is_original(file.path);
                });
                if (original == files.end()) original = std::ranges::find_if(files, is_original, &FeatureFile::path);
                if (original != files.end()) {
                    original->resource = entry.name;
                    if (!original->artifact) original->artifact = program::ArtifactId(at);
                    if (!original->module) original->module = artifact.module;
                } else if (std::ranges::none_of(deps_.scope.changes, is_original, &Change::path)) {
                    files.push_back({{},
                                     std::string(entry.name),
                                     decode_text(artifact.root.container->read(entry, limit).view()).utf8,
                                     artifact.module,
                                     program::ArtifactId(at)});
                }
            }
        }
        return files;
    }

    Node add_scenario(const FeatureFile& file, std::uint32_t line, std::string name) {
        const Scenario& scenario = deps_.suite.scenarios.emplace_back(
            Scenario{file.path, file.resource, line, std::move(name), file.module, file.artifact});
        const Node node = deps_.scenario_nodes.emplace_back(graph_.add({.text = scenario.id()}));
        for (const Change& change : deps_.scope.changes) {
            if (change.path == file.path) graph_.link(node, deps_.node_of(change), Via::change);
        }
        graph_.link(node, shared_, Via::hook);
        return node;
    }

    void add_feature(const FeatureFile& file) {
        const Feature feature = parse_feature(file.text);
        if (feature.scenarios.empty()) graph_.link(add_scenario(file, 0, {}), all_glue(), Via::step);
        for (const Feature::Scenario& scenario : feature.scenarios) {
            const Node node = add_scenario(file, scenario.line, scenario.name);
            for (const std::string& step : scenario.steps) {
                const std::vector<Node>& matches = definitions_of(step);
                for (const Node definition : matches) graph_.link(node, definition, Via::step);
                if (matches.empty()) deps_.undefined.push_back({node, Doubt::undefined_step, {.text = step}});
            }
            for (const Hook& hook : hooks_) {
                const auto applies = [&](const auto& tags) { return tag_expression_holds(hook.tags, tags); };
                if (std::ranges::any_of(scenario.tag_sets, applies)) graph_.link(node, hook.node, Via::hook);
            }
        }
    }

    const std::vector<Node>& definitions_of(const std::string& step) {
        const auto [known, is_new] = matches_.try_emplace(step);
        for (std::size_t at = 0; is_new && at < definitions_.size(); ++at) {
            if (definitions_[at].pattern.matches(step)) known->second.push_back(definitions_[at].node);
        }
        return known->second;
    }

    Dependences& deps_;
    Graph& graph_;
    Node shared_;  ///< What every scenario depends on.
    std::vector<const Class*> glue_;
    std::vector<Node> nodes_;  ///< Of all definitions and hooks.
    std::vector<Definition> definitions_;
    std::vector<Hook> hooks_;
    std::map<std::string, std::vector<Node>> matches_;
};

}  // namespace

std::string Scenario::id() const {
    return (resource.empty() ? path : resource) + (line > 0 ? ':' + std::to_string(line) : "");
}

void link_cucumber(Dependences& deps, const vcs::Repository& repository) { CucumberFinder(deps).run(repository); }

}  // namespace fika::select
