#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "fika/synthesis/sequence/types.hpp"

namespace fika::construction {

/// Where a test has to stand to use something.
struct Visibility {
    std::optional<std::string_view> only_in;

    [[nodiscard]] bool allows(std::string_view package) const { return !only_in || *only_in == package; }
};

/// Nothing if no package can see all that the sequence uses.
std::optional<Visibility> visibility_of(const sequence::Types& types, const sequence::Sequence& sequence);

/// A constructor, method or field that a test can use, and how that has gone so far.
struct Action {
    sequence::Operation operation = sequence::Operation::call;
    sequence::Member member;
    const program::Class* owner = nullptr;
    const program::Method* method = nullptr;  ///< Null for a field.
    /// Without the receiver. A constructor has its class's type parameters too, and yields that class.
    sequence::MethodSignature signature;
    std::vector<std::string> erased_parameters;
    /// In lower case, what each parameter is for: its name, or else the member's.
    std::vector<std::string> roles;
    std::string_view samples;  ///< If only some strings are of use to it: those, between `|`.
    Visibility visibility;

    unsigned tries = 0;
    unsigned successes = 0;
    double seconds_lost = 0;  ///< Roughly, to hangs, crashes and slow runs.

    [[nodiscard]] bool needs_receiver() const {
        return operation == sequence::Operation::call || operation == sequence::Operation::put_field;
    }
    [[nodiscard]] bool is_public() const { return method == nullptr || method->access().is_public(); }
    /// How likely it is to work, and how cheaply.
    [[nodiscard]] double merit() const;
    /// The share of the candidates that use it which are worth the risk of running.
    [[nodiscard]] double tolerance() const;
};

/// Makes one Action for each member, when it is first asked for. Each gives null for what no test can use.
class Actions {
public:
    explicit Actions(const sequence::Types& types) : types_(types) {}

    /// `through` is a subtype that inherits the method, in case its own class cannot be named.
    Action* of(const program::Method& method, const program::Class* through = nullptr);
    /// Reads a static field, or writes one of an object.
    Action* of(const program::Class& owner, const classfile::FieldInfo& field);
    /// Only of a constructor or method.
    Action* of(const sequence::Statement& statement);

    struct Repertoire {
        std::vector<Action*> all;
        std::vector<Action*> setters;  ///< Those that seem to be there to set the object up.
    };
    /// What can be done with an object. Of the JDK's methods, only a few harmless ones.
    const Repertoire& repertoire(const program::Class& type);

    /// The public declaration through which a test can call a method whose own class it cannot name.
    Action* overridden_by(const program::Method& method);

private:
    [[nodiscard]] std::optional<Visibility> visibility(const program::Class& owner, const program::Class& declarer,
                                                       classfile::Access access) const;
    Action* make(const program::Method& method, const program::Class& owner);

    const sequence::Types& types_;
    std::deque<Action> actions_;
    HashMap<std::string, Action*> by_member_;
    HashMap<const program::Method*, Action*> by_method_;
    std::unordered_map<const program::Class*, Repertoire> repertoires_;
};

/// One for each parameter, from the debug information. It is empty where that has none.
std::vector<std::string_view> parameter_names(const program::Method& method);

/// Whether a class of the JDK got that supertype only after Java 8, so that older tests cannot use it as one.
bool is_later_supertype(std::string_view type, std::string_view supertype);

/// Whether `words`, which has a space around each, holds `word`.
bool is_among(std::string_view word, std::string_view words);

}  // namespace fika::construction
