#include "fika/execution/jvm/sequences.hpp"

#include "fika/support/base/error.hpp"

namespace fika::jvm {
namespace {

using End = SequenceRun::End;

/// The worker's `Statement` reads it.
void write_statement(Writer& out, const sequence::Statement& statement) {
    const sequence::Member& member = statement.member;
    out.u8(static_cast<std::uint8_t>(statement.operation)).text(statement.type);
    // One text, which is the key of the worker's cache. No name can hold a dot.
    out.count(member.owner.size() + member.name.size() + member.descriptor.size() + 2);
    out.raw(member.owner).raw(".").raw(member.name).raw(".").raw(member.descriptor);
    out.count(statement.inputs.size());
    for (const sequence::Variable input : statement.inputs) out.u32(input);
    out.u64(statement.bits).text(statement.text).count(statement.answers.size());
    for (const sequence::Answer& answer : statement.answers) {
        out.text(answer.name).text(answer.descriptor).u8(static_cast<std::uint8_t>(answer.kind)).u32(answer.index);
    }
}

sequence::Value read_sequence_value(Reader& reader) {
    using Kind = sequence::Value::Kind;
    sequence::Value value;
    value.kind = Kind{reader.u8()};
    if (value.kind > Kind::null) value.type = reader.text();
    if (value.kind == Kind::primitive) value.bits = reader.u64();
    if (value.kind == Kind::string || value.kind == Kind::enum_constant) value.text = reader.text();
    return value;
}

SequenceRun lost_run(End end, std::string problem) {
    SequenceRun run;
    run.end = end;
    run.problem = std::move(problem);
    return run;
}

SequenceRun read_sequence_run(std::string_view part) {
    try {
        Reader reader(part);
        SequenceRun run;
        run.end = End{reader.u8()};
        run.duration = std::chrono::microseconds(reader.u64());
        run.values = reader.list(read_sequence_value);
        run.failure = read_failure(reader);
        run.problem = reader.text();
        run.side_effect = reader.text();
        run.trace = Trace::read(reader);
        return run;
    } catch (const FormatError&) {
        return lost_run(End::crashed, "it wrote into the worker's own pipe");
    }
}

}  // namespace

std::vector<SequenceRun> run_sequences(Worker& worker, std::span<const sequence::Sequence> sequences,
                                       const SequenceOptions& options) {
    std::vector<SequenceRun> runs;
    runs.reserve(sequences.size());
    while (runs.size() < sequences.size()) {
        Writer request;
        request.u8(static_cast<std::uint8_t>(options.fresh))
            .flag(options.in_full)
            .u64(static_cast<std::uint64_t>(options.patience.count()))
            .count(sequences.size() - runs.size());
        for (const sequence::Sequence& sequence : sequences.subspan(runs.size())) {
            request.count(sequence.size());
            for (const sequence::Statement& statement : sequence.statements) write_statement(request, statement);
        }
        const Reply reply = worker.call("RunSequences", request, options.deadline);
        for (const std::string& part : reply.parts) runs.push_back(read_sequence_run(part));
        if (reply.outcome == Outcome::abandoned) {
            runs.resize(sequences.size(), lost_run(End::abandoned, reply.problem));
        } else if (reply.outcome != Outcome::done || reply.parts.empty()) {
            runs.push_back(
                lost_run(reply.outcome == Outcome::timed_out ? End::timed_out : End::crashed, reply.problem));
        }
    }
    runs.resize(sequences.size());
    return runs;
}

SequenceRun run_sequence(Worker& worker, const sequence::Sequence& sequence, const SequenceOptions& options) {
    return std::move(run_sequences(worker, {&sequence, 1}, options).front());
}

}  // namespace fika::jvm
