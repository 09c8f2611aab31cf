#pragma once

#include "machine.hpp"

namespace fika::symbolic {

/// One call that a real JVM makes for the executor, as in KLEE. The arguments are concretised and sent as statements,
/// and the result comes back as a term. An object that cannot come back stays there as a foreign one, so each later
/// call first repeats the statements that made it.
class ExternalCall {
public:
    /// `subject` names the call in messages. `is_constant` says that the result is the same on every JVM, so the path
    /// stays exact.
    ExternalCall(Machine& m, std::string subject, bool is_constant = false);

    sequence::Variable send(Term value, std::string_view type);
    /// Runs the statement with what was sent, to which it ties the path. If it throws, returns the class.
    std::optional<std::string> run(sequence::Statement statement);
    /// What the statement yielded, as the type that it declares.
    Term result();
    const sequence::Value& result_value() { return value(main_); }
    /// Brings back what the statement wrote into arrays, and remembers it if it matters to later calls.
    void finish();

private:
    sequence::Variable literal(Term term, std::string_view type);
    sequence::Variable send_text(const Chars& chars);
    sequence::Variable send_array(Ref ref);
    sequence::Variable send_object(Ref ref);
    std::int64_t fixed(Term term);
    const sequence::SequenceRun& run_all();
    const sequence::Value& value(sequence::Variable variable);
    Term receive(sequence::Variable variable, std::string_view type);
    std::vector<Term> receive_elements(sequence::Variable array, const Kind& kind);

    Machine& m_;
    std::string subject_;
    bool is_constant_;
    sequence::Sequence code_;
    std::vector<Term> fixed_;
    std::vector<std::pair<Ref, sequence::Variable>> sent_;
    unsigned depth_ = 0;
    sequence::Variable main_ = 0;
    sequence::Variable kept_ = 0;  ///< How many statements later calls need. 0 if no foreign object is involved.
    bool has_foreign_ = false;
    const sequence::SequenceRun* run_ = nullptr;
};

}  // namespace fika::symbolic
