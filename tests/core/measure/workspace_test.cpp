#include "core/measure/workspace.h"

#include <catch2/catch.hpp>
#include <cstring>

using namespace hone;

namespace {

struct PlainMemory final : DeviceMemory {
    std::string bytes;
};

std::string& bytesOf(DeviceMemory& memory) {
    return static_cast<PlainMemory&>(memory).bytes;
}

/// Stands in for a device whose memory a stray write can be aimed at; on a real one, where such a
/// write lands is chance.
class PlainDevice final : public Device {
public:
    std::unique_ptr<DeviceMemory> allocate(std::size_t bytes, Placement /*placement*/) override {
        auto memory = std::make_unique<PlainMemory>();
        memory->bytes.resize(bytes);
        return memory;
    }
    void write(DeviceMemory& to, const void* from, std::size_t bytes) override {
        std::memcpy(bytesOf(to).data(), from, bytes);
    }
    void read(DeviceMemory& from, std::size_t offset, std::size_t bytes, void* to) override {
        bytesOf(from).copy(static_cast<char*>(to), bytes, offset);
    }
    void copy(DeviceMemory& from, DeviceMemory& to, std::size_t /*bytes*/) override {
        bytesOf(to) = bytesOf(from);
    }
    void fill(DeviceMemory& /*memory*/, std::size_t /*bytes*/) override { FAIL("unexpected"); }
    void setSymbol(const Binary& /*binary*/, const Symbol& /*symbol*/,
                   std::string_view /*bytes*/) override {
        FAIL("unexpected");
    }
    void launch(const Call& /*call*/) override { FAIL("unexpected"); }
    void finish() override {}
    std::vector<Sample> time(std::span<const Call> /*calls*/, unsigned /*count*/,
                             const Binary& /*helpers*/,
                             const std::function<void()>& /*prepare*/) override {
        FAIL("unexpected");
        return {};
    }
};

}  // namespace

TEST_CASE("copies that a stray write has hit are made anew") {
    PlainDevice device;
    Workspace workspace(device, {.memoryBytes = 1 << 30});
    const BoundArgument input{
        .definition = {.name = "x", .fill = {Fill::Kind::Formula, Expression("i")}}, .count = 100};
    workspace.beginTrial();
    const std::string clean = bytesOf(*workspace.buffer(input, {}).working);
    CHECK_FALSE(workspace.dropDamaged());

    bytesOf(*workspace.buffer(input, {}).initial.memory)[guardBytes + 7] ^= 1;
    CHECK(workspace.dropDamaged());
    CHECK(bytesOf(*workspace.buffer(input, {}).initial.memory) == clean);

    bytesOf(*workspace.buffer(input, {}).working)[guardBytes + 7] ^= 1;
    workspace.beginTrial();
    workspace.beginTrial();
    CHECK(bytesOf(*workspace.buffer(input, {}).working) == clean);
}
