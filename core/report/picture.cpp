#include "core/report/picture.h"

#include <fmt/core.h>

#include "core/base/command.h"
#include "core/base/files.h"
#include "core/base/temporary_folder.h"

namespace hone {

std::filesystem::path drawnFile(const std::filesystem::path& folder, std::size_t position) {
    return folder / std::to_string(position);
}

std::vector<std::string> drawPictures(const std::vector<Picture>& pictures) {
    if (pictures.empty()) return {};
    const std::filesystem::path program = programFolder() / "hone-gui";
    if (!exists(program)) {
        throw NoDrawingProgram(
            fmt::format("plots are drawn by hone-gui, which is not in {}. Install the package "
                        "hone-gui; it needs no display for this",
                        programFolder().string()));
    }
    const TemporaryFolder folder;
    writePictureOrder(folder.path(), pictures);
    const CommandOutput output = runProgram({{program, std::string(drawingRole), folder.path()}});
    if (!output.failure.empty()) {
        throw Error(fmt::format("{} could not draw ({}): {}", program.string(), output.failure,
                                trimmed(output.err)));
    }
    std::vector<std::string> files(pictures.size());
    for (std::size_t at = 0; at < files.size(); ++at)
        files[at] = readFile(drawnFile(folder.path(), at));
    return files;
}

}  // namespace hone
