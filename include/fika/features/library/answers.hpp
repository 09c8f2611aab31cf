#pragma once

#include <string>
#include <vector>

#include "fika/features/library/reach.hpp"
#include "fika/features/library/suppliers.hpp"
#include "fika/support/base/files.hpp"

namespace fika::library {

/// One thing that `why` is asked about.
struct Query {
    enum class Kind : std::uint8_t { method, dependency };

    Kind kind = Kind::method;
    std::string text;
    std::string advisory;  ///< Empty unless it comes from a file of advisories.
    std::string location;  ///< For errors: the flag, or the file and line.
};

/// Reads lines of the form `ID PATTERN`. Throws InputError.
std::vector<Query> read_advisories(const Path& file, const Context& context);

/// A method that some query matches.
struct Result {
    classfile::MemberRef method;
    /// Its class, or one that mentions it if its class is missing.
    const program::Class* witness = nullptr;
    bool is_missing = false;  ///< Then the trace stops at the call of it.
    Evidence evidence = Evidence::no_path;
    Trace trace;
};

struct Answer {
    Query query;
    /// Indexes of results, strongest evidence first, then shortest trace. Of a dependency, only those reached.
    std::vector<std::size_t> results;
    std::vector<reach::SiteId> sites;  ///< All that lead to any of them.
    Evidence evidence = Evidence::no_path;
    bool is_absent = false;  ///< It is about a library that is not on the class path.
    /// For an advisory with no path: a method of that name in another package, which it may really be about.
    std::string namesake;
};

struct Answers {
    std::vector<Answer> answers;  ///< In the order of the queries.
    std::vector<Result> results;  ///< By class name and selector.
};

/// Throws InputError, which suggests near names, for a query that matches nothing. An advisory about a package that
/// is not on the class path at all is only a diagnostic, so that one file of advisories can serve many projects.
Answers answer(std::span<const Query> queries, const program::Program& program, const reach::Sites& sites,
               const Reach& reach, Suppliers& suppliers, const Context& context);

}  // namespace fika::library
