#include "fika/synthesis/construction/log_levels.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::construction {
namespace {

/// `((logger) factory.getLogger(name)).setLevel(level.ALL)`. The factory returns a `declared`.
struct LogFramework {
    std::string_view factory;
    std::string_view declared;
    std::string_view logger;
    std::string_view level;

    [[nodiscard]] sequence::Member getter() const {
        return {factory, "getLogger", fmt::format("(Ljava/lang/String;)L{};", declared)};
    }
    [[nodiscard]] sequence::Member setter() const { return {logger, "setLevel", fmt::format("(L{};)V", level)}; }
};

constexpr std::array<LogFramework, 4> log_frameworks{{
    {"java/util/logging/Logger", "java/util/logging/Logger", "java/util/logging/Logger", "java/util/logging/Level"},
    {"org/slf4j/LoggerFactory", "org/slf4j/Logger", "ch/qos/logback/classic/Logger", "ch/qos/logback/classic/Level"},
    {"org/apache/log4j/Logger", "org/apache/log4j/Logger", "org/apache/log4j/Logger", "org/apache/log4j/Level"},
    {"org/apache/logging/log4j/LogManager", "org/apache/logging/log4j/Logger", "org/apache/logging/log4j/core/Logger",
     "org/apache/logging/log4j/Level"},
}};

bool sets_log_level(const sequence::Statement& statement) {
    const auto is_setter = [&](const LogFramework& framework) { return statement.member == framework.setter(); };
    return statement.member.name == "setLevel" && std::ranges::any_of(log_frameworks, is_setter);
}

}  // namespace

bool is_check_of_log_level(std::string_view method_name) {
    return is_among(method_name, " isTraceEnabled isDebugEnabled isInfoEnabled isEnabled isEnabledFor isLoggable ");
}

void log_everything(sequence::Sequence& sequence, const Hints& hints, const sequence::Types& types) {
    if (hints.methods.empty() || std::ranges::any_of(sequence.statements, sets_log_level)) return;
    const std::string_view owner = hints.methods.front()->owner->name();
    const std::string name = replaced(owner.substr(0, owner.find('$')), '/', '.');
    sequence::Sequence start;
    for (const LogFramework& framework : log_frameworks) {
        if (types.find_method(framework.setter()) == nullptr || types.find_method(framework.getter()) == nullptr)
            continue;
        sequence::Statement logger = call_static(framework.getter(), {start.add(sequence::string_literal(name))});
        logger.type = sequence::descriptor_of(framework.logger);
        const sequence::Variable receiver = start.add(std::move(logger));
        const sequence::Member all(framework.level, "ALL", sequence::descriptor_of(framework.level));
        start.add(call(framework.setter(), receiver, {start.add(get_static(all))}));
    }
    sequence = sequence.with_inserted(0, start);
}

void restore_log_levels(sequence::Sequence& sequence) {
    const sequence::Variable end = sequence.size();
    for (sequence::Variable at = 0; at < end; ++at) {
        if (!sets_log_level(sequence[at])) continue;
        sequence::Statement reset = sequence[at];
        reset.inputs[1] = sequence.add(sequence::null_of(sequence[reset.inputs[1]].type));
        sequence.add(std::move(reset));
    }
}

}  // namespace fika::construction
