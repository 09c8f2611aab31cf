#pragma once

#include <cstdint>
#include <string_view>

namespace fika::workspace {

/// Which of a module's class paths a dependency is on.
enum class Scope : std::uint8_t {
    compile,   ///< The compile and the run-time class path.
    runtime,   ///< The run-time class path alone.
    provided,  ///< The compile class path alone.
    test,      ///< Only the class path of the tests.
    unknown,   ///< The build does not tell, so it may be any of them.
};

constexpr bool ships(Scope scope) { return scope == Scope::compile || scope == Scope::runtime; }
constexpr bool may_ship(Scope scope) { return ships(scope) || scope == Scope::unknown; }

/// Of a library that lies at `place` in a Spring Boot jar, WAR or EAR.
constexpr Scope scope_of_packed(std::string_view place) {
    return place.find("-INF/lib-provided/") == std::string_view::npos ? Scope::compile : Scope::provided;
}

constexpr std::string_view name_of(Scope scope) {
    constexpr std::string_view names[] = {"compile", "runtime", "provided", "test", "unknown"};
    return names[static_cast<std::size_t>(scope)];
}

}  // namespace fika::workspace
