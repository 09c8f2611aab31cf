#include "handlers.hpp"

#include "annotations.hpp"
#include "fika/input/classfile/descriptor.hpp"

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

bool is_jax_rs(std::string_view type) { return type.starts_with("javax/ws/rs/") || type.starts_with("jakarta/ws/rs/"); }

bool maps_requests(const Annotation& annotation) {
    const std::string_view name = after_last(annotation.type, '/');
    if (is_jax_rs(annotation.type)) return name == "Path" || name == "HttpMethod" || verb_named(name) != 0;
    return confers(annotation.type, Trait::handles_http) && (name.ends_with("Mapping") || name.ends_with("Exchange"));
}

Mapping mapping_of(const program::Program& program, const Annotations& annotations) {
    Mapping mapping;
    for (const Annotation& written : annotations) {
        const Annotations composed = with_meta(program, {written});
        if (written.on_parameter || std::ranges::none_of(composed, maps_requests)) continue;
        mapping.exists = true;
        for (const Annotation& annotation : composed) {
            if (&annotation != &composed.front() && !maps_requests(annotation)) continue;
            mapping.is_jax_rs |= is_jax_rs(annotation.type);
            mapping.verbs |= verb_named(after_last(annotation.type, '/'));
            for (const std::string_view verb : annotation.texts("method")) mapping.verbs |= verb_named(verb);
            for (const char* element : {"value", "path", "url"}) {
                for (const std::string_view text : annotation.texts(element)) {
                    if (!annotation.type.ends_with("/HttpMethod")) {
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
    HandlerFinder(Wiring& wiring, const Class& type, std::vector<Handler>& handlers)
        : wiring_(wiring), type_(type), lineage_(lineage_of(wiring.program, type)), handlers_(handlers) {}

    /// Both frameworks let a class inherit mappings, also from an interface in a library.
    void run() {
        std::erase_if(lineage_, [](const Class* owner) { return owner->origin() == program::Origin::platform; });
        for (const Class* owner : lineage_) {
            if (!outer_.exists) outer_ = mapping_of(wiring_.program, annotations_of(*owner));
        }
        const std::size_t first = handlers_.size();
        for (const Class* owner : lineage_) {
            for (const Method& method : owner->methods()) {
                if (method.access().is_synthetic()) continue;
                const Mapping mapping = mapping_of(wiring_.program, annotations_of(method));
                if (mapping.exists) add(method, mapping);
            }
        }
        // Only now, or a handler would be taken for a part of making the object.
        for (std::size_t at = first; at < handlers_.size(); ++at) {
            wiring_.link_instance(handlers_[at].node, type_, Via::container);
            wiring_.graph.link(handlers_[at].node, wiring_.container, Via::container);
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
                const Node node = wiring_.graph.add({.text = label_of(written, path)});
                handlers_.push_back({verbs | verb_named("options"), UrlPath::of_handler(path), node});
                link(node, declared);
            }
        }
    }

    void link(Node node, const Method& declared) {
        Graph& graph = wiring_.graph;
        const auto count = [](const Method& method) {
            return classfile::parse_method_type(method.descriptor()).parameters.size();
        };
        for (const Class* owner : lineage_) {
            if (!owner->in_project()) continue;
            for (const Method& method : owner->methods()) {
                if (method.name() != declared.name() || count(method) != count(declared)) continue;
                const bool is_other_handler = owner == declared.owner && &method != &declared;
                if (is_other_handler) continue;
                graph.assign(method, Duty::entry);
                graph.link(node, graph.method(method.id), Via::call);
                // A library reads and writes these objects by reflection.
                for (const std::string_view name : classes_in_signature(*owner, *method.info)) {
                    if (const Class* bound = wiring_.program.find_in_project(name))
                        graph.link(graph.method(method.id), graph.members(*bound), Via::reflection, Level::methods);
                }
            }
        }
    }

    Wiring& wiring_;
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

std::vector<Handler> find_handlers(Wiring& wiring) {
    std::vector<Handler> handlers;
    for (const Class* type : wiring.program.classes()) {
        if (type->access().is_abstract() || wiring.test_class(*type) != nullptr) continue;
        if (!wiring.inherits(*type, Trait::handles_http)) continue;
        HandlerFinder(wiring, *type, handlers).run();
    }
    return handlers;
}

}  // namespace fika::select
