#include "fika/support/base/ascii.hpp"
#include "fika/support/base/percent_decoded.hpp"
#include "http.hpp"
#include "statements.hpp"

namespace fika::select {
namespace {

using Segments = std::span<const std::string>;

bool is_literal(std::string_view segment) { return !contains(segment, holes) && segment != UrlPath::any_segments; }

/// Only the text before the first hole and after the last is compared.
bool may_be_equal(std::string_view request, std::string_view handler) {
    if (is_literal(request) && is_literal(handler)) return request == handler || before_last(request, '.') == handler;
    const auto start = [](std::string_view text) { return text.substr(0, text.find(hole)); };
    const auto end = [](std::string_view text) { return after_last(text, hole); };
    const auto admits = [&](std::string_view pattern, std::string_view text) {
        return !is_literal(pattern) && start(text).starts_with(start(pattern)) && end(text).ends_with(end(pattern));
    };
    return admits(request, handler) || admits(handler, request) || (!is_literal(request) && !is_literal(handler));
}

/// -1 if they cannot be equal; else 1 if they can with plain text in common, and 0 if only without.
int agreement(Segments request, Segments handler) {
    // best[i][j] is the answer for what follows i segments of the request and j of the handler.
    std::vector<std::vector<int>> best(request.size() + 2, std::vector<int>(handler.size() + 2, -1));
    best[request.size()][handler.size()] = 0;
    for (std::size_t i = request.size() + 1; i-- > 0;) {
        for (std::size_t j = handler.size() + 1; j-- > 0;) {
            const bool has_both = i < request.size() && j < handler.size();
            if ((i < request.size() && request[i] == UrlPath::any_segments) ||
                (j < handler.size() && handler[j] == UrlPath::any_segments)) {
                best[i][j] = std::max(best[i + 1][j], best[i][j + 1]);
            } else if (has_both && best[i + 1][j + 1] >= 0 && may_be_equal(request[i], handler[j])) {
                best[i][j] = is_literal(request[i]) && is_literal(handler[j]) ? 1 : best[i + 1][j + 1];
            }
        }
    }
    return best[0][0];
}

/// `{id}` becomes a hole, and what can hold slashes becomes a segment of its own.
std::string with_variables_marked(std::string_view text) {
    std::string marked;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '{') {
            marked += text[at] == '*' || text[at] == '?' ? hole : text[at];
            continue;
        }
        const std::size_t start = at;
        for (int depth = 1; depth > 0 && at + 1 < text.size();)
            depth += text[++at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
        const std::string_view variable = text.substr(start, at - start);
        const bool is_property = marked.ends_with('$') || marked.ends_with('#');
        const std::string_view pattern = contains(variable, ":") ? variable.substr(variable.find(':')) : "";
        const bool spans =
            is_property || variable.starts_with("{*") || pattern.find_first_of("./^S") != std::string_view::npos;
        marked += spans ? UrlPath::any_segments : holes;
    }
    return marked;
}

}  // namespace

UrlPath UrlPath::of_handler(std::string_view text) {
    UrlPath path;
    const std::string marked = with_variables_marked(text);
    for (const std::string_view segment : split(marked, '/')) {
        if (segment.empty()) continue;
        const bool spans = contains(segment, any_segments) || segment == std::string(2, hole);
        path.segments.emplace_back(spans ? any_segments : segment);
    }
    return path;
}

std::optional<UrlPath> UrlPath::of_request(std::string_view text) {
    constexpr std::string_view media_types[] = {"application/", "text/", "image/", "multipart/", "*/"};
    const std::string marked = with_holes(text.substr(0, text.find_first_of("?#")));
    std::string_view rest = marked;
    if (!contains(rest, "/") || rest.find_first_of("\n\"<") != std::string_view::npos ||
        starts_with_any(text, media_types))
        return std::nullopt;
    UrlPath path;
    if (const std::size_t scheme = rest.find("://"); scheme != std::string_view::npos) {
        const std::size_t slash = rest.find('/', scheme + 3);
        if (slash == std::string_view::npos) return std::nullopt;
        // The first hole is the host or the port. A second one can be a context path.
        if (rest.substr(0, slash).ends_with(std::string(2, hole))) path.segments.emplace_back(any_segments);
        rest.remove_prefix(slash);
    } else if (!rest.starts_with('/')) {
        if (contains(rest, " ")) return std::nullopt;
        path.segments.emplace_back(any_segments);
        rest.remove_prefix(std::min(rest.find_first_not_of(hole), rest.size()));
    }
    for (const std::string_view segment : split(rest, '/')) {
        if (!segment.empty()) path.segments.push_back(percent_decoded(segment.substr(0, segment.find(';'))));
    }
    if (path.segments.empty()) return path;
    // In `"/orders" + rest`, the rest is likely more of the path.
    if (std::string& last = path.segments.back(); last.size() > 1 && last.ends_with(hole) && rest.ends_with(hole)) {
        if (is_lower(last[last.size() - 2])) last.pop_back();
        path.segments.emplace_back(any_segments);
    }
    const bool has_holes = contains(rest, holes);
    if (has_holes && path.literals().empty()) return std::nullopt;
    return path;
}

std::vector<std::string_view> UrlPath::literals() const {
    std::vector<std::string_view> found;
    for (const std::string& segment : segments) {
        if (is_literal(segment)) found.emplace_back(segment);
    }
    return found;
}

UrlFit url_fit(const UrlPath& request, const UrlPath& handler) {
    const int whole = agreement(request.segments, handler.segments);
    if (whole > 0 || (whole == 0 && request.segments.empty() && handler.segments.empty())) return UrlFit::direct;
    const bool is_open = std::ranges::count(request.segments, UrlPath::any_segments) > 0;
    const bool has_literals = !handler.literals().empty();
    if (whole == 0 && (!is_open || !has_literals)) return UrlFit::possible;
    for (std::size_t skipped = 1; skipped <= request.segments.size(); ++skipped) {
        if (agreement(Segments(request.segments).subspan(skipped), handler.segments) >= (has_literals ? 1 : 0))
            return UrlFit::below_prefix;
    }
    return UrlFit::none;
}

}  // namespace fika::select
