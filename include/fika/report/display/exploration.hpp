#pragma once

#include <array>

#include "fika/features/explore/explore.hpp"
#include "fika/synthesis/junit/literals.hpp"

namespace fika::report {

struct GapWords {
    std::string_view key;
    std::string_view meaning;
};

inline GapWords words_for_gap(symbolic::Gap::Kind kind) {
    constexpr std::array<GapWords, 15> words{{
        {"time", "the time was up (--time-limit)"},
        {"depth", "calls went too deep (--bound depth)"},
        {"loop", "a loop could go on (--bound loop)"},
        {"steps", "a path ran too long (--bound steps)"},
        {"length", "an array or string would be too long (--bound length)"},
        {"objects", "objects would nest too deep (--bound objects)"},
        {"memory", "the memory was used up (--bound memory)"},
        {"query", "the solver gave up (--bound query)"},
        {"idle", "the latest paths covered nothing new (--bound idle)"},
        {"stopped", "what was asked for had been found"},
        {"unsupported", "unsupported"},
        {"approximation", "approximate"},
        {"open-hierarchy", "other classes may differ"},
        {"object-state", "objects may be in other states"},
        {"static-state", "other code may change static state"},
    }};
    return words.at(static_cast<std::size_t>(kind));
}

inline std::string_view word_for_error(symbolic::Error error) {
    constexpr std::array<std::string_view, 7> words{"null-dereference",  "bad-index",     "division-by-zero",
                                                    "bad-cast",          "negative-size", "failed-assert",
                                                    "uncaught-exception"};
    return words.at(static_cast<std::size_t>(error));
}

inline std::string_view word_for_end(symbolic::PathReport::End end) {
    constexpr std::array<std::string_view, 4> words{"returns", "throws", "exits", "arrives"};
    return words.at(static_cast<std::size_t>(end));
}

inline std::optional<std::string> result_text(const sequence::Value& value) {
    switch (value.kind) {
        case sequence::Value::Kind::null: return "null";
        case sequence::Value::Kind::primitive: return junit::primitive_text(value.type, value.bits);
        case sequence::Value::Kind::string: return junit::string_text(value.text);
        case sequence::Value::Kind::enum_constant: return value.text;
        default: return std::nullopt;
    }
}

}  // namespace fika::report
