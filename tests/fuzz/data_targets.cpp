#include "core/base/text.h"
#include "core/data/npy.h"
#include "tests/fuzz/target.h"

namespace hone::fuzz {
namespace {

const Target npy("npy", [](std::string_view bytes) {
    const NpyArray array = parseNpy(bytes, {});
    const NpyArray again = parseNpy(formatNpy(array), {});
    require(again.type == array.type && again.shape == array.shape && again.bytes == array.bytes,
            "an array survives being written and read");
});

const Target duration("duration", [](std::string_view bytes) {
    const Seconds seconds = parseDuration(bytes);
    require(seconds.count() > 0 && !formatDuration(seconds).empty(), "a duration is positive");
});

}  // namespace
}  // namespace hone::fuzz
