#pragma once

#include <span>

#include "digest.hpp"
#include "kotlin_lexer.hpp"

namespace fika::source {

/// A Kotlin file cut down to its declarations. It has no comments, annotations, labels or contents of literals, and
/// blocks that declare nothing are empty. The grammar fails on some of each, and can then lose a whole class.
struct KotlinDigest : Digest {
    /// From a token that follows annotations, to where the first of them starts. `documentation` starts from there.
    HashMap<std::uint32_t, std::uint32_t> annotations;
};

KotlinDigest make_kotlin_digest(std::string_view text, std::span<const KotlinToken> tokens);

}  // namespace fika::source
