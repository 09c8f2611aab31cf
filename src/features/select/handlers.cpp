#include "fika/input/classfile/descriptor.hpp"
#include "http.hpp"

namespace fika::select {
namespace {

using program::Class;
using program::Method;

constexpr std::string_view verb_names[] = {"get", "post", "put", "delete", "patch", "head", "options", "trace"};
constexpr std::string_view verb_endings[] = {"",          "mapping",     "exchange",   "forobject",
                                             "forentity", "forlocation", "forheaders", "forallow"};

/// What the annotations of a class or a method say about the requests that it serves.
struct Mapping {
    std::vector<std::string_view> paths;
    Verbs verbs = 0;
    bool is_jax_rs = false;
    bool exists = false;
};

bool maps_requests(const Annotation& annotation) {
    return means(annotation.type, Meaning::http_server) && means(annotation.type, Meaning::maps_requests);
}

Mapping mapping_of(const program::Program& program, const Annotations& annotations) {
    Mapping mapping;
    for (const Annotation& written : annotations) {
        const Annotations composed = frameworks::with_meta(program, {written});
        if (written.on_parameter || std::ranges::none_of(composed, maps_requests)) continue;
        mapping.exists = true;
        for (const Annotation& annotation : composed) {
            if (&annotation != &composed.front() && !maps_requests(annotation)) continue;
            mapping.is_jax_rs |= means(annotation.type, Meaning::jax_rs);
            mapping.verbs |= verb_named(after_last(annotation.type, '/'));
            for (const std::string_view verb : annotation.texts("method")) mapping.verbs |= verb_named(verb);
            for (const char* element : {"value", "path", "url"}) {
                for (const std::string_view text : annotation.texts(element)) {
                    if (!means(annotation.type, Meaning::declares_verb)) {
                        mapping.paths.push_back(text);
                    } else {
                        mapping.verbs |= verb_named(text) != 0 ? verb_named(text) : any_verb;
                    }
                }
            }
        }
    }
    if (mapping.paths.empty()) mapping.paths.emplace_back();
    return mapping;
}

std::string label_of(Verbs verbs, std::string_view path) {
    std::string label;
    for (std::size_t at = 0; verbs != any_verb && at < std::size(verb_names); ++at) {
        if ((verbs >> at & 1U) == 0) continue;
        if (!label.empty()) label += '|';
        for (const char byte : verb_names[at]) label += static_cast<char>(byte - ('a' - 'A'));
    }
    label += label.empty() ? "/" : " /";
    for (const std::string_view segment : split(path, '/')) {
        if (!segment.empty()) label.append(label.ends_with('/') ? "" : "/").append(segment);
    }
    return label;
}

class HandlerFinder {
public:
    HandlerFinder(Dependences& deps, const Class& type, std::vector<Handler>& handlers)
        : deps_(deps), type_(type), lineage_(lineage_of(deps.program, type)), handlers_(handlers) {}

    /// Both frameworks let a class inherit mappings, also from an interface in a library.
    void run() {
        std::erase_if(lineage_, [](const Class* owner) { return owner->origin() == program::Origin::platform; });
        for (const Class* owner : lineage_) {
            if (!outer_.exists) outer_ = mapping_of(deps_.program.from(type_), annotations_of(*owner));
        }
        const std::size_t first = handlers_.size();
        for (const Class* owner : lineage_) {
            for (const Method& method : owner->methods()) {
                if (method.access().is_synthetic()) continue;
                const Mapping mapping = mapping_of(deps_.program.from(type_), annotations_of(method));
                if (mapping.exists) add(method, mapping);
            }
        }
        // This comes last, because `link_instance` leaves out only the handlers that are known by then.
        for (std::size_t at = first; at < handlers_.size(); ++at) {
            deps_.link_instance(handlers_[at].node, type_, Via::container);
            deps_.graph.link(handlers_[at].node, deps_.container, Via::container);
        }
    }

private:
    void add(const Method& declared, const Mapping& mapping) {
        // A JAX-RS method without a verb locates a resource, whose class has no path of its own.
        const bool locates = mapping.is_jax_rs && mapping.verbs == 0;
        const std::string_view above = mapping.is_jax_rs && !outer_.exists ? "**" : "";
        Verbs verbs = mapping.verbs == 0 ? any_verb : mapping.verbs | outer_.verbs;
        const Verbs written = verbs;
        if ((verbs & verb_named("get")) != 0) verbs |= verb_named("head");
        for (const std::string_view prefix : outer_.paths) {
            for (const std::string_view suffix : mapping.paths) {
                std::string path(above);
                path.append("/").append(prefix).append("/").append(suffix).append(locates ? "/**" : "");
                const Node node = deps_.graph.add({.text = label_of(written, path)});
                handlers_.push_back({verbs | verb_named("options"), UrlPath::of_handler(path), node});
                link(node, declared);
            }
        }
    }

    void link(Node node, const Method& declared) {
        Graph& graph = deps_.graph;
        const auto count = [](const Method& method) {
            return classfile::parse_method_type(method.descriptor()).parameters.size();
        };
        for (const Class* owner : lineage_) {
            if (!owner->in_project()) continue;
            for (const Method& method : owner->methods()) {
                if (method.name() != declared.name() || count(method) != count(declared)) continue;
                const bool is_other_handler = owner == declared.owner && &method != &declared;
                if (is_other_handler) continue;
                graph.set_kind(method, MethodKind::on_request);
                graph.link(node, graph.method(method.id), Via::call);
                // A library reads and writes these objects by reflection.
                for (const std::string_view name : classes_in_signature(*owner, *method.info)) {
                    if (const Class* bound = deps_.program.from(*owner).find_in_project(name))
                        graph.link(graph.method(method.id), graph.members(*bound), Via::reflection, Level::methods);
                }
            }
        }
    }

    Dependences& deps_;
    const Class& type_;
    std::vector<const Class*> lineage_;
    std::vector<Handler>& handlers_;
    Mapping outer_;
};

}  // namespace

Verbs verb_named(std::string_view name) {
    const std::string lower = lower_case(name.substr(name.starts_with("Http") ? 4 : 0));
    for (std::size_t at = 0; at < std::size(verb_names); ++at) {
        if (lower.starts_with(verb_names[at]) &&
            is_one_of(std::string_view(lower).substr(verb_names[at].size()), verb_endings))
            return 1U << at;
    }
    return 0;
}

std::vector<Handler> find_handlers(Dependences& deps) {
    std::vector<Handler> handlers;
    for (const Class* type : deps.program.classes()) {
        if (type->access().is_abstract() || deps.test_class(*type) != nullptr) continue;
        if (!deps.inherits(*type, Trait::handles_http)) continue;
        HandlerFinder(deps, *type, handlers).run();
    }
    return handlers;
}

}  // namespace fika::select
