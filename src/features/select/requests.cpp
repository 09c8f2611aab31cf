#include <fmt/core.h>

#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/error.hpp"
#include "http.hpp"
#include "statements.hpp"

namespace fika::select {
namespace {

using classfile::MemberRef;
using program::Class;
using program::Method;

constexpr std::string_view forwarding_prefixes[] = {"redirect:", "forward:"};

bool sends(const MemberRef& callee) {
    return means(callee.owner, Meaning::http_client) &&
           (means(callee.name, Meaning::sends_request) || verb_named(callee.name) != 0);
}

bool follows_links(const Statement& statement) {
    const auto reads_header = [](const MemberRef& callee) {
        return callee.name.starts_with("getHeader") || callee.name == "firstValue";
    };
    if (std::ranges::count(statement.texts, "Location") > 0 && std::ranges::any_of(statement.members, reads_header))
        return true;
    return std::ranges::any_of(statement.members, [](const MemberRef& callee) {
        return means(callee.owner, Meaning::browser) ||
               (means(callee.name, Meaning::follows_link) && means(callee.owner, Meaning::http_response));
    });
}

/// Joins the URLs in code to the handlers that they can reach.
class RequestFinder {
public:
    explicit RequestFinder(Dependences& deps)
        : deps_(deps), graph_(deps.graph), handlers_(find_handlers(deps)), unknown_urls_(deps) {
        for (const Handler& handler : handlers_) deps.handlers.push_back(handler.node);
    }

    void link_code() {
        for (const Class* type : deps_.program.classes()) {
            const Traits& traits = deps_.traits(*type);
            const bool may_request =
                deps_.is_test_side(*type) || traits.has(Trait::calls_http) || traits.has(Trait::cucumber);
            if (traits.has(Trait::drives_browser) ||
                (!handlers_.empty() && (may_request || traits.has(Trait::handles_http))))
                link_class(*type, may_request);
        }
        for (const Class* type : composers_) link_loosely(*type);
    }

    void link_visit(const Links::Visit& visit) {
        const std::vector<Node> tests = nodes_named(deps_, visit.test, true);
        if (tests.empty()) {
            deps_.context.diagnostics.add("unknown-test", visit.location,
                                          fmt::format("the project has no test {}. Record the URLs again", visit.test));
        }
        for (const std::string_view url : visit.urls) {
            const Verbs verb = verb_named(url.substr(0, url.find(' ')));
            std::string text(verb != 0 ? trim(url.substr(std::min(url.find(' '), url.size()))) : url);
            if (const std::size_t host = text.find("://");
                host != std::string::npos && !contains(text.substr(host + 3), "/"))
                text = "/";
            const std::optional<UrlPath> path = UrlPath::of_request(text);
            if (!path) {
                throw InputError(visit.location, fmt::format("\"{}\" is not a URL", url),
                                 R"(Write it like "/cart", "POST /cart" or "https://shop.example/cart?id=1")");
            }
            for (const Node test : tests) {
                graph_.link(test, deps_.container, Via::container);
                if (join(test, *path, verb != 0 ? verb : any_verb)) deps_.visitors.push_back(test);
            }
        }
    }

private:
    /// Links `from` to the handlers of a request. False if no handler has the path.
    /// If none has the verb too, the test expects a refusal, which they all decide.
    bool join(Node from, const UrlPath& path, Verbs verbs) {
        std::vector<std::pair<const Handler*, UrlFit>> fits;
        for (const Handler& handler : handlers_) {
            if (const UrlFit fit = url_fit(path, handler.path); fit != UrlFit::none) fits.emplace_back(&handler, fit);
        }
        if (std::ranges::count(fits, UrlFit::direct, &std::pair<const Handler*, UrlFit>::second) > 0)
            std::erase_if(fits, [](const auto& fit) { return fit.second == UrlFit::below_prefix; });
        const auto has_verb = [&](const auto& fit) { return (fit.first->verbs & verbs) != 0; };
        const bool is_refused = std::ranges::none_of(fits, has_verb);
        for (const auto& fit : fits) {
            if (is_refused || has_verb(fit)) graph_.link(from, fit.first->node, Via::request);
        }
        return std::ranges::any_of(fits, [](const auto& fit) { return fit.second != UrlFit::possible; });
    }

    [[nodiscard]] Verbs verbs_in(const Statement& statement) const {
        Verbs verbs = 0;
        for (const std::string& text : statement.texts) verbs |= verb_named(text);
        for (const MemberRef& member : statement.members) {
            if (member.owner.starts_with("java/util/")) continue;
            const Verbs verb = verb_named(member.name == "<init>" ? after_last(member.owner, '/') : member.name);
            const bool is_helper = deps_.program.find_in_project(member.owner) != nullptr &&
                                   contains(before_last(member.descriptor, ')'), "Ljava/lang/String;") &&
                                   !member.descriptor.ends_with("String;") && !member.descriptor.ends_with("URI;");
            // A helper may send the URL in any way, and so may a call that is told the verb.
            if (verb == 0 && ((is_helper && member.name != "<init>") || member.name == "multipart")) return any_verb;
            verbs |= verb;
        }
        return verbs != 0 ? verbs : any_verb;
    }

    void link_text(Code place, std::string_view text, Verbs verbs, bool is_kept) {
        const Class& nest = source::outermost_class(deps_.program, *place.type);
        const std::string marked = replaced(with_holes(text.substr(0, text.find('?'))), hole, '/');
        for (const std::string_view word : split(marked, '/')) {
            if (!word.empty()) words_[&nest].emplace(word);
        }
        const std::optional<UrlPath> path = UrlPath::of_request(text);
        if (!path) return;
        const bool is_joined = join(graph_.code(place), *path, verbs);
        if (is_joined && place.method != nullptr) deps_.requests.push_back(graph_.code(place));
        if (!is_joined || is_kept) add_composer(nest);
    }

    void add_composer(const Class& nest) {
        if (std::ranges::count(composers_, &nest) == 0) composers_.push_back(&nest);
    }

    void link_class(const Class& type, bool may_request) {
        const bool is_test_side = deps_.is_test_side(type);
        for (const Method& method : type.methods()) {
            const Code place = Code::of(method);
            for (const Statement& statement : statements_of(method)) {
                for (const std::string& text : statement.texts) {
                    if (starts_with_any(text, forwarding_prefixes)) {
                        if (const auto path = UrlPath::of_request(text.substr(text.find(':') + 1)))
                            join(graph_.code(place), *path,
                                 text.starts_with("redirect") ? verb_named("get") : any_verb);
                    } else if (may_request) {
                        link_text(place, text, verbs_in(statement), statement.stores_field);
                    }
                }
                if (!is_test_side) continue;
                if (std::ranges::any_of(statement.members, sends)) deps_.senders.push_back(graph_.code(place));
                if (follows_links(statement)) deps_.browsers.push_back(graph_.code(place));
                link_composition(place, statement);
            }
            if (graph_.kind_of(method) == MethodKind::on_request || !is_test_side) continue;
            if (graph_.kind_of(method) == MethodKind::test && unknown_urls_.are_sent_by(method))
                deps_.browsers.push_back(graph_.code(place));
            for (const Annotation& annotation : annotations_of(method)) {
                for (const Annotation::Value& value : annotation.values) {
                    if (value.kind == Annotation::Value::Kind::string) link_text(place, value.text, any_verb, false);
                }
            }
        }
    }

    /// As in `target.path("orders").path(id)`. Where the computed pieces stand is not known, so they are put last.
    void link_composition(Code place, const Statement& statement) {
        const auto composes = [](const MemberRef& callee) { return means(callee.name, Meaning::composes_url); };
        const auto pieces = static_cast<std::size_t>(std::ranges::count_if(statement.members, composes));
        if (pieces == 0 || (pieces == 1 && statement.texts.size() == 1 && contains(statement.texts[0], "://"))) return;
        add_composer(source::outermost_class(deps_.program, *place.type));
        std::string text(holes);
        for (std::size_t at = 0; at < pieces; ++at)
            text.append("/").append(at < statement.texts.size() ? std::string_view(statement.texts[at]) : holes);
        link_text(place, text, verbs_in(statement), false);
    }

    /// A class that builds URLs from pieces may reach each handler of which it, or a helper, has all the words.
    void link_loosely(const Class& nest) {
        std::set<std::string, std::less<>> words = words_[&nest];
        for (const ClassNames::Named* used : deps_.traits(nest).uses) {
            if (used->type != nullptr && words_.contains(used->type))
                words.insert(words_[used->type].begin(), words_[used->type].end());
        }
        for (const Handler& handler : handlers_) {
            const std::vector<std::string_view> literals = handler.path.literals();
            if (!std::ranges::all_of(literals, [&](std::string_view word) { return words.contains(word); })) continue;
            if (literals.empty() && !deps_.inherits(nest, Trait::calls_http)) continue;
            graph_.link(Graph::type(nest), handler.node, Via::request);
        }
    }

    Dependences& deps_;
    Graph& graph_;
    std::vector<Handler> handlers_;
    UnknownUrls unknown_urls_;
    std::map<const Class*, std::set<std::string, std::less<>>> words_;  ///< By outermost class.
    std::vector<const Class*> composers_;
};

}  // namespace

void link_http(Dependences& deps, const Links& links) {
    RequestFinder finder(deps);
    finder.link_code();
    for (const Links::Visit& visit : links.visits) finder.link_visit(visit);
}

}  // namespace fika::select
