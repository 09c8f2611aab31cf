#include "conditions.hpp"

namespace fika::gaps {
namespace {

class JumpFinder {
public:
    JumpFinder(const Statements& source, const Constants& constants) : source_(source), constants_(constants) {}

    std::vector<std::string_view> find(std::uint32_t first, std::uint32_t end) {
        pending_.push_back({first, end, false});
        while (!pending_.empty()) {
            const Operand operand = pending_.back();
            pending_.pop_back();
            if (operand.first < operand.end) add(operand);
        }
        return std::move(jumps_);
    }

private:
    struct Operand {
        std::uint32_t first;
        std::uint32_t end;
        bool jumps_if;
    };

    /// The first of these tokens outside any brackets, or else the end.
    [[nodiscard]] std::uint32_t outermost(Operand operand, std::initializer_list<std::string_view> wanted) const {
        for (std::uint32_t at = operand.first; at < operand.end; ++at) {
            if (source_[at].is_any(wanted)) return at;
            if (source_[at].opens()) at = source_[at].partner;
        }
        return operand.end;
    }

    void add(Operand operand) {
        const auto [first, end, jumps_if] = operand;
        if (outermost(operand, {"?", "=", "->", "switch"}) < end) return;
        for (const std::string_view logical : {"||", "&&"}) {
            const std::uint32_t at = outermost(operand, {logical});
            if (at == end) continue;
            pending_.push_back({first, at, logical == "||"});
            return pending_.push_back({at + 1, end, jumps_if});
        }
        if (outermost(operand, {"&", "|", "^", "true", "false"}) < end) return;
        if (const std::uint32_t at = outermost(operand, {"instanceof"}); at < end) {
            // A pattern has tests of its own.
            if (at + 2 == end && outermost(operand, {"==", "!="}) == end) jumps_.emplace_back(jumps_if ? "!=" : "==");
            return;
        }
        if (const std::uint32_t at = outermost(operand, {"==", "!="}); at < end) return add_jump(at, jumps_if);
        if (const std::uint32_t at = outermost(operand, {"<", ">", "<=", ">="}); at < end) {
            // Type arguments look alike, and ecj turns `0 < x` around.
            const Token& left = source_[at - 1];
            if (left.closes() || constants_.is_variable(left)) add_jump(at, jumps_if);
        } else if (source_[first].is("!")) {
            pending_.push_back({first + 1, end, !jumps_if});
        } else if (source_[first].is("(") && source_[first].partner == end - 1) {
            pending_.push_back({first + 1, end - 1, jumps_if});
        } else if (!source_[first].is("(")) {
            jumps_.emplace_back(jumps_if ? "!=" : "==");
        }
    }

    void add_jump(std::uint32_t comparison, bool jumps_if) {
        jumps_.push_back(jumps_if ? source_[comparison].text : negated(source_[comparison].text));
    }

    const Statements& source_;
    const Constants& constants_;
    std::vector<Operand> pending_;
    std::vector<std::string_view> jumps_;
};

}  // namespace

std::vector<std::string_view> jumps_of(const Statements& source, const Constants& constants, std::uint32_t first,
                                       std::uint32_t end) {
    return JumpFinder(source, constants).find(first, end);
}

std::string_view negated(std::string_view comparison) {
    constexpr std::string_view pairs[] = {"==", "!=", "<", ">=", ">", "<="};
    return pairs[static_cast<std::size_t>(std::ranges::find(pairs, comparison) - std::begin(pairs)) ^ 1U];
}

}  // namespace fika::gaps
