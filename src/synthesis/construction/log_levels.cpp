#include "fika/synthesis/construction/log_levels.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/model/frameworks/apis.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::construction {
namespace {

using frameworks::LogApi;

sequence::Member logger_getter(const LogApi& api) {
    return {api.factory, "getLogger", fmt::format("(Ljava/lang/String;)L{};", api.declared)};
}
sequence::Member level_setter(const LogApi& api) { return {api.logger, "setLevel", fmt::format("(L{};)V", api.level)}; }

bool sets_log_level(const sequence::Statement& statement) {
    const auto is_setter = [&](const LogApi& api) { return statement.member == level_setter(api); };
    return statement.member.name == "setLevel" && std::ranges::any_of(frameworks::log_apis, is_setter);
}

}  // namespace

void log_everything(sequence::Sequence& sequence, const Hints& hints, const sequence::Types& types) {
    if (hints.methods.empty() || std::ranges::any_of(sequence.statements, sets_log_level)) return;
    const std::string_view owner = hints.methods.front()->owner->name();
    const std::string name = replaced(owner.substr(0, owner.find('$')), '/', '.');
    sequence::Sequence start;
    for (const LogApi& api : frameworks::log_apis) {
        if (types.find_method(level_setter(api)) == nullptr || types.find_method(logger_getter(api)) == nullptr)
            continue;
        sequence::Statement logger = call_static(logger_getter(api), {start.add(sequence::string_literal(name))});
        logger.type = sequence::descriptor_of(api.logger);
        const sequence::Variable receiver = start.add(std::move(logger));
        const sequence::Member all(api.level, "ALL", sequence::descriptor_of(api.level));
        start.add(call(level_setter(api), receiver, {start.add(get_static(all))}));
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
