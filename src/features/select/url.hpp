#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

}  // namespace fika::select
