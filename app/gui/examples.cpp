#include "app/gui/examples.h"

#include <QStandardPaths>
#include <algorithm>
#include <functional>

namespace hone {
namespace {

bool canRun(const Example& example, const DeviceInfo& device) {
    if (!runsOn(example.language, device.api)) return false;
    if (example.language == Language::Fortran)
        return qEnvironmentVariableIsSet("FC") ||
               !QStandardPaths::findExecutable("gfortran").isEmpty();
    constexpr int firstWithTensorMaps = 90;
    return !example.usesTensorMaps ||
           QString::fromStdString(device.target).remove("sm_").remove('a').toInt() >=
               firstWithTensorMaps;
}

}  // namespace

std::vector<Example> examplesFor(const Inventory& inventory) {
    std::vector<Example> examples;
    for (const Example& example : allExamples()) {
        const bool listed = !examples.empty() && examples.back().name == example.name;
        if (!listed && std::ranges::any_of(inventory.devices, std::bind_front(canRun, example)))
            examples.push_back(example);
    }
    return examples;
}

}  // namespace hone
