#include "dependences.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "statements.hpp"

namespace fika::select {
namespace {

using classfile::MemberRef;
using program::Class;
using program::Method;

constexpr std::string_view instantiating_names[] = {"newInstance", "asSubclass", "cast", "isAssignableFrom"};
constexpr std::string_view package_names[] = {"getPackage", "getPackageName"};
constexpr std::string_view setting_names[] = {"getProperty", "getenv"};
/// A cast to one of these says nothing about the class that was loaded.
constexpr std::string_view uninformative_types[] = {"[", "java/lang/Object", "java/lang/String", "java/lang/Class",
                                                    "java/lang/reflect/"};

bool loads_class(const MemberRef& callee) {
    return is_one_of(callee.name, loading_names) && callee.descriptor.ends_with("Ljava/lang/Class;");
}

bool calls_any(const Statement& statement, Words names) {
    return std::ranges::any_of(statement.members,
                               [&](const MemberRef& callee) { return is_one_of(callee.name, names); });
}

/// With its package, since a bare word is more often a message.
bool is_class_name(std::string_view text) {
    const auto is_allowed = [](char byte) { return is_name_byte(byte) || byte == '.' || byte == '[' || byte == ';'; };
    return contains(text, ".") && !is_upper(text[0]) && !after_last(text, '.').empty() &&
           is_upper(after_last(text, '.')[0]) && std::ranges::all_of(text, is_allowed);
}

/// Links code to the classes that it names in strings, and bounds what code that loads classes by name can get.
class ReflectionFinder {
public:
    explicit ReflectionFinder(Dependences& deps) : deps_(deps), graph_(deps.graph) {}

    void run() {
        for (const Class* type : deps_.program.classes()) {
            const Traits& traits = deps_.traits(*type);
            // The packages that these name hold components or steps, which are followed more exactly.
            const bool names_packages = !traits.has(Trait::starts_container) && !traits.has(Trait::cucumber) &&
                                        std::ranges::count(deps_.suite.runners, type) == 0;
            if (traits.has(Trait::names_classes) || traits.has(Trait::loads_by_name)) {
                for (const PlacedText& text : texts_of(*type)) link_names(text.place, text.text, names_packages);
            }
            if (traits.has(Trait::scans) || (traits.has(Trait::leaves_jvm) && deps_.is_test_side(*type)))
                add_unbounded({type});
        }
        for (const Class* type : deps_.program.classes()) {
            const Traits& traits = deps_.traits(*type);
            if (!traits.has(Trait::loads_by_name) && !traits.has(Trait::looks_up)) continue;
            for (const Method& method : type->methods()) link_loader(method);
        }
        while (!pending_.empty()) {
            const Method* loader = pending_.back();
            pending_.pop_back();
            link_callers(*loader);
        }
    }

private:
    void add_unbounded(Code code) { deps_.unbounded.push_back({graph_.code(code), Doubt::reflection, {code}}); }

    void link_names(Code place, const std::string& text, bool names_packages) {
        const std::string marked = with_holes(text);
        deps_.names.for_each_word(marked, [&](std::string_view word) {
            const std::vector<const ClassNames::Named*> classes = deps_.names.find(word, place.type->artifact());
            for (const ClassNames::Named* named : classes) {
                if (named->type != place.type) graph_.link(graph_.code(place), deps_.node_of(*named), Via::reflection);
            }
            const std::size_t end = static_cast<std::size_t>(word.data() - marked.data()) + word.size();
            const bool goes_on = end < marked.size() && marked[end] == hole;
            const bool is_dotted = contains(word, ".") || deps_.traits(*place.type).has(Trait::loads_by_name);
            if (!names_packages || contains(word, "/") || !is_dotted || (!classes.empty() && !goes_on)) return;
            std::string prefix = replaced(word, '.', '/');
            while (prefix.ends_with("//")) prefix.pop_back();
            if (!goes_on && !prefix.ends_with('/')) prefix += '/';
            if (!deps_.names.starting_with(prefix).empty()) link_prefix(place, prefix);
        });
    }

    void link_prefix(Code place, const std::string& prefix) {
        graph_.link(graph_.code(place),
                    deps_.classes_starting(prefix, deps_.test_class(*place.type) != nullptr, place.type->artifact()),
                    Via::reflection);
        bounded_.insert(place.method);
    }

    /// Links to the subtypes of what a statement casts to. False if there is nothing to go by.
    bool link_casts(const Method& method, const Statement& statement) {
        bool found = false;
        for (const std::string_view name : statement.types) {
            if (starts_with_any(name, uninformative_types)) continue;
            if (name == method.owner->name() && !method.owner->access().is_abstract()) continue;
            graph_.link(graph_.method(method.id), deps_.subtypes_of(name, *method.owner, true), Via::reflection);
            found = true;
        }
        return found;
    }

    void link_loader(const Method& method) {
        const std::vector<Statement> statements = statements_of(method);
        std::ptrdiff_t loads = 0;
        for (const Statement& statement : statements) {
            loads += std::ranges::count_if(statement.members, loads_class);
            const bool loads_services =
                std::ranges::count(statement.members, "java/util/ServiceLoader", &MemberRef::owner) > 0;
            const auto finds_bean = [](const MemberRef& callee) { return means(callee.name, Meaning::bean_lookup); };
            if (std::ranges::any_of(statement.members, finds_bean) || (loads_services && has_modules()))
                link_casts(method, statement);
            // A list of providers can be generated, and then git does not show that one has left it.
            for (const std::string_view service : statement.literals) {
                if (loads_services) deps_.link_former_subtypes(graph_.method(method.id), service, Via::service);
            }
        }
        // What a stream holds was written by code that names its class.
        if (loads == 0 || method.name() == "resolveClass" || method.name() == "resolveProxyClass") return;

        bool is_cast = false;
        bool invokes = false;
        for (const Statement& statement : statements) {
            is_cast |= link_casts(method, statement) && calls_any(statement, instantiating_names);
            invokes |= std::ranges::count(statement.members, "invoke", &MemberRef::name) > 0;
        }
        if (!is_cast || invokes) trace_name(method, statements, loads);
    }

    /// A module declares its providers in a descriptor, which is not read.
    [[nodiscard]] bool has_modules() const {
        return std::ranges::any_of(deps_.artifacts, [](const program::Artifact* artifact) {
            return artifact->root.container->find("module-info.class") != nullptr;
        });
    }

    /// Finds where the names come from that a method loads, or hands to a loader.
    void trace_name(const Method& method, const std::vector<Statement>& statements, std::ptrdiff_t loads) {
        bool reads_setting = false;
        for (const Statement& statement : statements) {
            loads -= std::ranges::count_if(statement.texts, [&](const std::string& text) {
                return is_class_name(text) || !deps_.names.find(text).empty();
            });
            reads_setting |= calls_any(statement, setting_names);
            if (calls_any(statement, package_names))
                link_prefix(Code::of(method), std::string(method.owner->package()));
            for (const std::string& text : statement.texts) link_suffix(method, text);
        }
        if (!reads_setting && (loads <= 0 || bounded_.contains(&method))) return;
        const bool takes_name = contains(before_last(method.descriptor(), ')'), "Ljava/lang/String;");
        if (reads_setting || !takes_name || graph_.kind_of(method) != MethodKind::ordinary ||
            method.access().is_synthetic()) {
            add_unbounded(Code::of(method));
        } else if (followed_.insert(&method).second) {
            pending_.push_back(&method);
        }
    }

    /// As in `type.getName() + "Impl"`.
    void link_suffix(const Method& method, std::string_view text) {
        const std::string_view suffix = after_last(text, hole);
        if (!contains(text, holes) || suffix.size() < 3 || !std::ranges::all_of(suffix, is_name_byte)) return;
        for (const ClassNames::Named& named : deps_.names.starting_with("")) {
            if (!named.name.ends_with(suffix)) continue;
            graph_.link(graph_.method(method.id), deps_.node_of(named), Via::reflection);
            bounded_.insert(&method);
        }
    }

    void link_callers(const Method& loader) {
        std::vector<program::MethodId> callers;
        for (const callgraph::Edge& edge : deps_.calls.callers(loader.id)) callers.push_back(edge.at.method);
        for (const callgraph::GroupId group : deps_.calls.groups_of(loader.id)) {
            for (const callgraph::Edge& edge : deps_.calls.callers(group)) {
                if (edge.kind != callgraph::EdgeKind::callback) callers.push_back(edge.at.method);
            }
        }
        sort_unique(callers);
        const std::string_view name[] = {loader.name()};
        constexpr std::string_view naming[] = {"getName", "getCanonicalName", "getTypeName"};
        for (const program::MethodId id : callers) {
            const Method& caller = deps_.program[id];
            const std::vector<Statement> statements = statements_of(caller);
            bool is_open = std::ranges::none_of(statements, [&](const Statement& one) { return calls_any(one, name); });
            for (const Statement& statement : statements) {
                if (calls_any(statement, name))
                    is_open |= !link_casts(caller, statement) && !calls_any(statement, naming);
            }
            if (is_open) trace_name(caller, statements, 1);
        }
    }

    Dependences& deps_;
    Graph& graph_;
    std::set<const Method*> bounded_;  ///< They build names from a known start or end.
    std::set<const Method*> followed_;
    std::vector<const Method*> pending_;  ///< They load the names that they are given.
};

}  // namespace

void link_reflection(Dependences& deps) { ReflectionFinder(deps).run(); }

}  // namespace fika::select
