#pragma once

/// Lets cereal write and read a struct. A structured binding must name every field, so a new one
/// cannot be forgotten.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HONE_FIELDS(Type, ...)                     \
    template <class Archive>                       \
    void serialize(Archive& archive, Type& self) { \
        auto& [__VA_ARGS__] = self;                \
        archive(__VA_ARGS__);                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
