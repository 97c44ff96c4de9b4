#include "backends/sensors/sysfs.h"

#include <algorithm>
#include <charconv>
#include <fstream>

#include "core/base/files.h"
#include "core/measure/probes.h"

namespace hone::sysfs {

std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder) {
    std::error_code absent;
    std::vector<std::filesystem::path> entries(std::filesystem::directory_iterator(folder, absent),
                                               {});
    std::ranges::sort(entries);
    return entries;
}

std::string textOf(const std::filesystem::path& file) {
    const std::string text = readSystemFile(file);
    return text.substr(0, text.find('\0'));
}

double numberOf(const std::filesystem::path& file) {
    const std::string text = textOf(file);
    double number = unknown;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

void write(const std::filesystem::path& file, const std::string& text) {
    if (!(std::ofstream(file) << text << std::flush))
        throw systemError("cannot write " + file.string());
}

}  // namespace hone::sysfs
