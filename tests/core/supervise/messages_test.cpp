#include "core/supervise/messages.h"

#include <catch2/catch.hpp>
#include <cstring>

using namespace hone;
using Catch::Contains;

TEST_CASE("a damaged length is refused before anything of that size is made") {
    const Message message = GENERATE(Message(Greeting{"hello"}), Message(Batch{{Build{}}}));
    std::string frame = encode(message);
    CHECK(encode(decode(frame)) == frame);
    CHECK_THROWS_WITH(decode(frame.substr(0, frame.size() - 1)),
                      Contains("damaged: it ends early"));

    // The first length follows the kind of message.
    const std::uint64_t length = GENERATE(1ULL << 16, 1ULL << 60);
    std::memcpy(&frame[sizeof(std::int32_t)], &length, sizeof length);
    CHECK_THROWS_WITH(decode(frame), Contains("damaged: a length in it is beyond its end"));
}
