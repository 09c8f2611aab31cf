#pragma once

#include <array>
#include <memory>
#include <vector>

namespace fika::symbolic {

/// A vector whose copies share every element that neither has edited, so that forking a path is cheap.
template <typename Value>
class SharedVector {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    const Value& operator[](std::size_t index) const { return *(*chunks_[index / width])[index % width]; }

    /// The reference must not be written to after the vector has been copied.
    Value& edit(std::size_t index) { return own(slot(index)); }

    std::size_t add(Value value) {
        if (size_ % width == 0) chunks_.push_back(std::make_shared<Chunk>());
        slot(size_) = std::make_shared<Value>(std::move(value));
        return size_++;
    }

private:
    static constexpr std::size_t width = 32;
    using Chunk = std::array<std::shared_ptr<Value>, width>;

    template <typename Shared>
    static Shared& own(std::shared_ptr<Shared>& pointer) {
        if (pointer.use_count() > 1) pointer = std::make_shared<Shared>(*pointer);
        return *pointer;
    }

    std::shared_ptr<Value>& slot(std::size_t index) { return own(chunks_[index / width])[index % width]; }

    std::vector<std::shared_ptr<Chunk>> chunks_;
    std::size_t size_ = 0;
};

}  // namespace fika::symbolic
