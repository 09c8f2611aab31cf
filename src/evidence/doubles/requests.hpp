#pragma once

#include <set>
#include <string>

#include "code_index.hpp"

namespace fika::doubles {

/// The HTTP requests that some classes can send, as loosely as their constants tell: any path that can be put together
/// from the words in their URLs, with any verb that they name.
class Requests {
public:
    void add(CodeIndex& code, const Class& sender);
    /// Adds the targets of the redirects in the project, which a client may follow.
    void add_redirects(const Class& type);

    /// `handler` must be one.
    [[nodiscard]] bool can_reach(const CodeIndex& code, const Method& handler) const;

private:
    void add_words(std::string_view url);
    void add_verbs(std::string_view name);
    [[nodiscard]] bool spells(std::string_view path) const;

    std::set<std::string, std::less<>> words_;
    std::set<std::string_view> verbs_;
    bool sends_ = false;
    bool has_url_ = false;
    bool sends_unknown_url_ = false;
};

/// Whether it serves requests, by an annotation of its own or of a method that it overrides.
bool is_request_handler(const CodeIndex& code, const Method& method);

}  // namespace fika::doubles
