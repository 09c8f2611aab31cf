#pragma once

#include "dependences.hpp"

/// What joins the HTTP requests of tests to the handlers of the project.
namespace fika::select {

/// The path of a request or of a handler. A segment may have `hole`s, or be `any_segments`.
struct UrlPath {
    static constexpr std::string_view any_segments = "\2";

    std::vector<std::string> segments;

    /// From a template of Spring or JAX-RS.
    static UrlPath of_handler(std::string_view text);
    /// From a URL or a path with holes. Nothing if it does not look like one, or tells nothing about the path.
    static std::optional<UrlPath> of_request(std::string_view text);

    /// The segments that are plain text.
    [[nodiscard]] std::vector<std::string_view> literals() const;
};

enum class UrlFit {
    none,
    possible,      ///< They fit, but by their variables alone.
    below_prefix,  ///< They fit if the application is deployed below a path.
    direct,
};

UrlFit url_fit(const UrlPath& request, const UrlPath& handler);

/// A set of HTTP methods.
using Verbs = unsigned;
inline constexpr Verbs any_verb = ~0U;

/// The verb that a name like `GET`, `post`, `getForObject`, `HttpPut` or `DeleteMapping` stands for, or none.
Verbs verb_named(std::string_view name);

struct Handler {
    Verbs verbs;
    UrlPath path;
    Node node;
};

/// The handlers of Spring and JAX-RS, each linked to its method and to the types that it takes and gives.
std::vector<Handler> find_handlers(Dependences& deps);

/// Finds the code that sends a URL from elsewhere, such as a file of arguments, whatever other URLs it spells out.
class UnknownUrls {
public:
    explicit UnknownUrls(const Dependences& deps) : deps_(deps) {}

    bool are_sent_by(const program::Method& method);

private:
    [[nodiscard]] const program::Method* helper_of(const program::Method& caller,
                                                   const classfile::MemberRef& callee) const;
    bool takes_url(const program::Method& caller, const classfile::MemberRef& callee);
    [[nodiscard]] bool gives_url(const program::Method& caller, const classfile::MemberRef& callee) const;

    const Dependences& deps_;
    std::map<const program::Method*, bool> known_;
};

}  // namespace fika::select
