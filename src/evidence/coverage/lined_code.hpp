#pragma once

#include <map>

#include "counting.hpp"
#include "dominators.hpp"
#include "report.hpp"

namespace fika::coverage {

/// The code of one source file, by the lines of a report. Each instruction has two nodes: its beginning and its end.
class LinedCode {
public:
    struct Method {
        const program::Method* method;
        dataflow::Body body;
        FlowNode first_node = 0;
        std::vector<classfile::Line> lines;  ///< Of each instruction, or 0.
        std::vector<Counting> counting;      ///< How JaCoCo would count it.
        bool may_be_left_out = false;        ///< By a tool's filters, although other code on its lines is measured.

        [[nodiscard]] FlowNode begin_of(dataflow::Index index) const { return first_node + 2 * index; }
        [[nodiscard]] FlowNode end_of(dataflow::Index index) const { return begin_of(index) + 1; }
    };

    struct Spot {
        std::size_t method;
        dataflow::Index index;
    };

    struct CodeLine {
        const MeasuredLine* measured = nullptr;
        std::vector<Spot> starts;   ///< Where the line table has it, and a tool puts its probes.
        std::vector<Spot> ways_in;  ///< Those, and wherever else a jump leads into it.
        std::vector<Spot> choices;  ///< Its conditional jumps and switches.
        std::vector<std::size_t> methods;
        std::uint32_t size = 0;
        /// Kotlin copies its code elsewhere, and tools count a hit of any copy here.
        bool is_copied = false;
        /// Kotlin's number for code from elsewhere, which means something else in each class.
        bool is_invented = false;

        [[nodiscard]] bool is_hit() const { return measured != nullptr && measured->tally.covered.least > 0; }
        [[nodiscard]] bool is_missed() const { return measured != nullptr && !is_hit() && !is_invented; }
    };

    /// The measurement must outlive it. Throws Mismatch if the report cannot be about this code.
    explicit LinedCode(const Measurement& measurement);

    [[nodiscard]] const std::vector<Method>& methods() const { return methods_; }
    [[nodiscard]] const std::map<classfile::Line, CodeLine>& lines() const { return lines_; }
    /// Null for an instruction without one.
    [[nodiscard]] const CodeLine* line_of(const Method& method, dataflow::Index index) const;
    [[nodiscard]] FlowNode node_count() const { return node_count_; }
    [[nodiscard]] bool is_kotlin() const { return is_kotlin_; }

    /// A lambda is entered from where it is made, and any other method from the root.
    [[nodiscard]] std::vector<FlowEdge> edges() const;

    /// Whether execution cannot have passed this start of a line without a tool that marks starts seeing it.
    [[nodiscard]] bool is_watched(const CodeLine& line, Spot start) const;

private:
    void add_method(const program::Method& method, const ClassTraits& traits);
    void add_lines(std::size_t position);
    void mark_inlined_code(const Measurement& measurement);
    void check_report_has_calls(const Method& method) const;
    void check_size(classfile::Line number, const CodeLine& line) const;
    [[nodiscard]] bool fills_in_defaults(const CodeLine& line) const;

    std::vector<Method> methods_;
    std::map<classfile::Line, CodeLine> lines_;
    FlowNode node_count_ = 1;
    bool is_kotlin_ = false;
};

}  // namespace fika::coverage
