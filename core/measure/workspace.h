#pragma once

#include <cstdlib>
#include <typeindex>

#include "core/expr/arrays.h"
#include "core/measure/device.h"
#include "core/measure/trial.h"

namespace hone {

/// Host memory laid out like a buffer on the device: guard, content, guard. Not initialised.
class HostBuffer {
public:
    explicit HostBuffer(std::size_t contentBytes);

    [[nodiscard]] char* whole() const { return m_memory.get(); }
    [[nodiscard]] std::size_t wholeBytes() const { return m_contentBytes + 2 * guardBytes; }
    [[nodiscard]] char* content() const { return whole() + guardBytes; }
    [[nodiscard]] std::string_view text() const { return {content(), m_contentBytes}; }
    [[nodiscard]] ArrayView view(ScalarType type) const {
        return {type, content(), m_contentBytes / sizeOf(type)};
    }

private:
    struct Free {
        void operator()(char* memory) const { std::free(memory); }
    };
    std::size_t m_contentBytes;
    std::unique_ptr<char, Free> m_memory;
};

/// Device memory that only Hone may write, with the hash of what it wrote.
struct Upload {
    std::unique_ptr<DeviceMemory> memory;
    std::size_t bytes = 0;
    Hash hash;
};

/// An argument's data. Kernels get `working`; `initial` keeps what it starts with.
struct Buffer {
    Upload initial;
    std::unique_ptr<DeviceMemory> working;
};

/// What an output must hold, as makeBounds() gives it.
struct Bounds {
    Upload low;
    Upload span;
    /// Where errors are measured: the values before they were rounded to the output's type.
    std::optional<HostBuffer> exact;
    ScalarType exactType = ScalarType::Float64;
    std::vector<std::uint8_t> mask;
};

/// The data on one device. It is made when first needed, and kept while there is room.
class Workspace {
public:
    Workspace(Device& device, const DeviceInfo& info);

    void addFile(const Hash& hash, Bytes content) { m_files[hash] = std::move(content); }
    [[nodiscard]] std::string_view file(const Fill& fill) const;

    /// What is used from now until the next call stays valid until then.
    void beginTrial();
    /// What a buffer or symbol of `launch` starts with.
    const HostBuffer& content(const BoundArgument& argument, const Launch& launch);
    Buffer& buffer(const BoundArgument& argument, const Launch& launch);
    /// Null if they were never stored, or had to make room.
    Bounds* bounds(const Hash& key);
    Bounds& storeBounds(const Hash& key, const BoundArgument& output, const ArrayView& expected,
                        const std::uint8_t* mask);

    /// Forgets what this trial has used and a stray write has hit, and says whether there was any.
    /// It reads it all back, so it is for when a check has failed.
    bool dropDamaged();

    /// The buffers that `expression` names as they are before the launch, but not yet rounded to a
    /// type that a parameter chose.
    Arrays arrays(const Expression& expression, const Launch& launch);
    /// The content of a buffer as it is now.
    HostBuffer download(const BoundArgument& argument, const Launch& launch);
    void restore(const BoundArgument& argument, const Launch& launch);
    /// Those that a launch updates. `poison` adds those that it only writes, which checking needs.
    void restoreOutputs(const Launch& launch, bool poison = false);
    /// Sets the launch's symbols on `device`.
    void setSymbols(const Launch& launch, Device& device);
    /// Does that here, and gives the calls of `reps` reps.
    std::vector<Call> bind(const Launch& launch, std::uint64_t reps = 1);
    /// Enqueues writes that push everything else out of the device's caches.
    void flushCache();

private:
    struct Item {
        std::variant<HostBuffer, Buffer, Bounds> data;
        std::size_t bytes = 0;
        std::uint64_t lastTrial = 0;
    };

    /// Null if it isn't there.
    template <class Data>
    Data* find(const Hash& key);
    template <class Data>
    Data& keep(const Hash& key, Data data, std::size_t bytes);
    const HostBuffer& exactContent(const BoundArgument& argument, const Launch& launch);
    /// Drops the item that has been unused longest, if any is not in use.
    bool evictOne();
    std::unique_ptr<DeviceMemory> allocate(std::size_t bytes, const Argument& argument,
                                           Placement placement = Placement::Device);
    Upload upload(const HostBuffer& host, const Argument& argument);
    bool isIntact(const Upload& upload);

    Device& m_device;
    DeviceInfo m_info;
    std::map<Hash, Bytes> m_files;
    /// By their keys and their kind.
    std::map<std::pair<Hash, std::type_index>, Item> m_items;
    std::uint64_t m_trial = 0;
    std::size_t m_flushBytes;
    std::unique_ptr<DeviceMemory> m_flush;
};

}  // namespace hone
