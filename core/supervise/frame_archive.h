#pragma once

#include <cereal/cereal.hpp>
#include <string>
#include <string_view>

/// cereal's binary format, in memory. Its own archive allocates whatever a damaged length asks for.
namespace hone {

struct FrameWriter : cereal::OutputArchive<FrameWriter, cereal::AllowEmptyClassElision> {
    FrameWriter() : OutputArchive(this) {}

    std::string bytes;
};

class FrameReader : public cereal::InputArchive<FrameReader, cereal::AllowEmptyClassElision> {
public:
    explicit FrameReader(std::string_view frame)
        : InputArchive(this), m_rest(frame), m_itemsLeft(frame.size()) {}

    void read(void* data, std::size_t size) {
        if (size > m_rest.size()) throw cereal::Exception("it ends early");
        m_rest.remove_prefix(m_rest.copy(static_cast<char*>(data), size));
    }

    /// Every item of every list takes a byte of its own, so nested lists cannot each claim it all.
    void expectItems(std::size_t count) {
        if (count > m_itemsLeft) throw cereal::Exception("a length in it is beyond its end");
        m_itemsLeft -= count;
    }

private:
    std::string_view m_rest;
    std::size_t m_itemsLeft;
};

template <class T>
requires std::is_arithmetic_v<T>
void save(FrameWriter& frame, const T& number) {
    frame.bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <class T>
requires std::is_arithmetic_v<T>
void load(FrameReader& frame, T& number) {
    // Not every byte is a bool.
    std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T> stored{};
    frame.read(&stored, sizeof stored);
    number = stored;
}

template <class T>
void save(FrameWriter& frame, const cereal::BinaryData<T>& block) {
    frame.bytes.append(static_cast<const char*>(block.data), block.size);
}

template <class T>
void load(FrameReader& frame, cereal::BinaryData<T>& block) {
    frame.read(block.data, block.size);
}

template <class T>
void save(FrameWriter& frame, const cereal::SizeTag<T>& length) {
    frame(length.size);
}

template <class T>
void load(FrameReader& frame, cereal::SizeTag<T>& length) {
    frame(length.size);
    frame.expectItems(length.size);
}

template <class T>
void serialize(FrameWriter& frame, cereal::NameValuePair<T>& field) {
    frame(field.value);
}

template <class T>
void serialize(FrameReader& frame, cereal::NameValuePair<T>& field) {
    frame(field.value);
}

}  // namespace hone

CEREAL_SETUP_ARCHIVE_TRAITS(hone::FrameReader, hone::FrameWriter)
