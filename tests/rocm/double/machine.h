#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <random>

#include "backends/hip/driver.h"

/// A stand-in for libamdhip64 and the GPUs behind it. tests/cli/amd_double.h says how to use it.
namespace hone::test::amd {

using hip::Result;

inline constexpr Result invalidValue{1};
inline constexpr Result invalidDevice{101};
inline constexpr Result notFound{500};
inline constexpr Result illegalAddress{700};
inline constexpr Result deviceLost{719};

inline constexpr unsigned wallClockKhz = 100'000;

/// Ends a call with this result.
struct Failure {
    Result result;
};

/// The variable HIP_DOUBLE_`name`.
std::string setting(const std::string& name, const std::string& otherwise);
/// Unless `holds`, notes that the caller broke `rule` and fails the call.
void demand(bool holds, std::string_view rule);

using Work = std::function<void()>;

/// The one device that a process opens, with one stream. As on a GPU, work waits in the stream:
/// here, until something waits for it.
class Machine {
public:
    struct Block {
        std::vector<char> bytes;
        /// hipHostMalloc's; none for the device's own memory.
        std::optional<unsigned> hostFlags;
    };

    static Machine& instance();

    void open(int ordinal);
    /// Fails once the device has died or faulted.
    void requireUsable() const;

    void* allocate(std::size_t bytes, std::optional<unsigned> hostFlags);
    void release(void* address, bool onHost);
    /// Null unless one allocation holds all of the range.
    const Block* blockOf(const void* address, std::size_t bytes) const;
    /// What a kernel touches must be allocated, or the device faults.
    template <class Element>
    Element* reach(Element* first, std::size_t count) const {
        if (blockOf(first, count * sizeof(Element)) == nullptr) throw Failure{illegalAddress};
        return first;
    }

    void enqueue(void* stream, Work work);
    void drain();
    /// Counts a launch of a test's kernel, across processes, and takes the time chosen for one.
    void countLaunch();

    /// Set while a graph is being captured.
    std::optional<std::vector<Work>> captured;
    /// The device's clock.
    double milliseconds = 0;
    /// What each event takes beyond any other command, in milliseconds.
    double eventDelay = 0;

private:
    void runNext();
    [[nodiscard]] std::filesystem::path launchesFile() const;
    [[nodiscard]] bool isDead() const;

    std::optional<int> m_ordinal;
    std::mt19937 m_random{1};
    Result m_fault = Result::Success;
    std::map<const char*, Block, std::greater<>> m_blocks;
    std::deque<Work> m_queue;
};

}  // namespace hone::test::amd
