// The `close()` calls that each compiler makes for try-with-resources, where they are not just a `finally` block.

#include <algorithm>
#include <optional>

#include "fika/input/classfile/line_table.hpp"
#include "twins.hpp"

namespace fika::dataflow {
namespace {

using enum classfile::Opcode;

/// A call of `close()` on a local.
struct Close {
    Index call;
    std::int32_t slot;
};

/// Reads a pattern from left to right. An optional step that fails does not move.
class Cursor {
public:
    Cursor(const Body& body, Index start) : body_(body), at_(start) {}

    bool take(std::initializer_list<classfile::Opcode> opcodes) {
        Index next = at_;
        if (!std::ranges::all_of(opcodes, [&](classfile::Opcode opcode) { return body_.is(next++, opcode); })) {
            return false;
        }
        at_ = next;
        return true;
    }

    bool take_add_suppressed() {
        return body_.member(at_ + 2).name == "addSuppressed" && take({aload, aload, invokevirtual});
    }

    /// `if (first == null) first = t; else if (first != t) first.addSuppressed(t);`
    bool take_ecj_suppression() {
        return take({astore, aload, ifnonnull, aload, astore, goto_, aload, aload, if_acmpeq}) && take_add_suppressed();
    }

    bool take_null_check() { return take({aload, ifnull}); }

    /// `r.close()`, with or without `if (r != null)`.
    std::optional<Close> take_close() {
        Cursor ahead = *this;
        ahead.take_null_check();
        const Index load = ahead.at_;
        if (!ahead.take({aload})) return std::nullopt;
        ahead.take({checkcast});
        const classfile::MemberRef callee = body_.member(ahead.at_);
        if (callee.name != "close" || callee.descriptor != "()V") return std::nullopt;
        at_ = ahead.at_ + 1;
        return Close{ahead.at_, body_[load].operand};
    }

private:
    const Body& body_;
    Index at_;
};

bool close_the_same(const Body& body, const Close& one, const Close& other) {
    return one.slot == other.slot && body.member(one.call) == body.member(other.call);
}

/// javac 11 and later:
/// `catch (Throwable t) { try { r.close(); } catch (Throwable s) { t.addSuppressed(s); } throw t; }`
std::optional<Close> javac_handler(Cursor code) {
    if (!code.take({astore})) return std::nullopt;
    const std::optional<Close> close = code.take_close();
    return code.take({goto_, astore}) && code.take_add_suppressed() && code.take({aload, athrow}) ? close
                                                                                                  : std::nullopt;
}

/// ecj: records what the next resource threw, if there is one, then closes this one and throws.
std::optional<Close> ecj_handler(Cursor code) {
    if (!code.take_ecj_suppression()) return std::nullopt;
    const std::optional<Close> close = code.take_close();
    return code.take({aload, athrow}) ? close : std::nullopt;
}

/// ecj writes a handler even for an empty body, but no range for it. It ends the range of the resource's other one.
std::optional<Twins> ecj_empty_body(const Body& body, const Region& other) {
    constexpr Index length = 12;
    if (other.end < length || !Cursor(body, other.handler).take_ecj_suppression()) return std::nullopt;
    Cursor code(body, other.end - length);
    const std::optional<Close> normal = code.take_close();
    const std::optional<Close> dead = normal && code.take({goto_, astore}) ? code.take_close() : std::nullopt;
    if (!dead || !code.take({aload, athrow}) || !close_the_same(body, *normal, *dead)) return std::nullopt;
    return Twins{normal->call, dead->call};
}

/// javac 7 to 10: `if (first != null) try { r.close(); } catch (Throwable t) { ... } else r.close();`, where `guard` is
/// that inner `try`. The statement is in a `finally` block, whose copies are found like any others.
std::optional<Twins> old_javac_closes(const Body& body, const Region& guard) {
    Cursor code(body, guard.start - 2);
    if (guard.catches_any || guard.start < 2 || !code.take_null_check()) return std::nullopt;
    const std::optional<Close> guarded = code.take_close();
    if (!guarded || !code.take({goto_, astore}) || !code.take_add_suppressed() || !code.take({goto_})) {
        return std::nullopt;
    }
    const std::optional<Close> plain = code.take_close();
    if (!plain || !close_the_same(body, *guarded, *plain)) return std::nullopt;
    // The same code written by hand differs only in its lines.
    const classfile::LineTable lines(body.file(), body.method());
    if (lines.line_at(body[guarded->call].offset) != lines.line_at(body[plain->call].offset)) return std::nullopt;
    return Twins{guarded->call, plain->call};
}

}  // namespace

void add_resource_twins(const Body& body, const Region& region, std::vector<Twins>& twins) {
    const Cursor handler(body, region.handler);
    if (const auto both = old_javac_closes(body, region)) twins.push_back(*both);
    if (const auto both = ecj_empty_body(body, region)) twins.push_back(*both);

    const std::optional<Close> on_failure = region.catches_any ? ecj_handler(handler) : javac_handler(handler);
    if (!on_failure) return;
    for (const Index exit : region.exits) {
        // A `close()` written after a `try` statement comes after its handlers.
        if (exit > region.handler) break;
        const std::optional<Close> on_exit = Cursor(body, exit).take_close();
        if (on_exit && close_the_same(body, *on_failure, *on_exit)) twins.push_back({on_failure->call, on_exit->call});
    }
}

}  // namespace fika::dataflow
