#pragma once

#include <variant>

#include "core/measure/device_info.h"
#include "core/measure/trial.h"

/// What a client, its supervisor and their workers say to each other. No message names a path.
namespace hone {

/// The first message in each direction.
struct Greeting {
    std::string protocol;
};

/// Answered by an Inventory.
struct ListDevices {};

/// Answered by a DeviceInfo. Builds and trials are for that device from then on.
struct OpenDevice {
    std::string id;
    Language language = Language::Cuda;
    bool compileOnly = false;
    /// The devices that share this machine's cores for compiling.
    unsigned sharers = 1;
    /// Without it, a trial that has knobs is refused.
    bool allowClockChanges = false;
};

/// The content of a data file, sent once.
struct DataFile {
    Hash hash;
    Bytes content;
};

/// Asks whether a supervisor has kept a data file from before, and answers. If so, it uses that;
/// if not, it keeps the DataFile that follows.
struct KeptFile {
    Hash hash;
    bool kept = false;
};

/// Has the device make a launch's data while its code still compiles. It gets no answer.
struct Preload {
    Trial trial;
};

/// Between a supervisor and a compile worker, which is first sent its DeviceInfo.
struct Batch {
    std::vector<Build> builds;
};
struct BatchBuilt {
    std::vector<Built> results;
};

/// Forget every build that was asked for.
struct CancelBuilds {};

struct Pause {
    bool paused = false;
};

/// The sender cannot go on.
struct Failure {
    bool isInputError = false;
    Location location;
    std::string cause;

    static Failure of(const std::exception& exception);
    [[noreturn]] void raise() const;
};

/// A Build is answered by a Built, in any order. A Trial is answered by a Measurement, in order.
using Message = std::variant<Greeting, ListDevices, Inventory, OpenDevice, DeviceInfo, DataFile,
                             Build, Built, Batch, BatchBuilt, CancelBuilds, Trial, Deadline,
                             Measurement, Pause, Failure, KeptFile, Preload>;

/// Changes with every change to a message.
inline constexpr std::string_view protocolName = "hone " HONE_VERSION " protocol 7";

std::string encode(const Message& message);
Message decode(std::string_view bytes);

}  // namespace hone
