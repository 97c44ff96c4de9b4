#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "core/base/archived_fields.h"
#include "core/base/files.h"
#include "core/report/picture.h"

namespace hone {

HONE_FIELDS(Scale, low, high, logarithmic)
HONE_FIELDS(Region, x, y)
HONE_FIELDS(Rims, zero, infinity)
HONE_FIELDS(Axis, label, unit, onlyWhole, allowLogarithmic, categories, hidden, rims)
HONE_FIELDS(Mark, x, y, row)
HONE_FIELDS(Density, region, columns, lines, counts, examples)
HONE_FIELDS(Box, area, tooltip, text, shade)
HONE_FIELDS(Segment, from, to, opacity)
HONE_FIELDS(Label, at, text)
HONE_FIELDS(Series, name, shape, tone, marks, density, boxes, segments, labels, tooltips)
HONE_FIELDS(PictureStyle, format, width, height, dark)
HONE_FIELDS(Picture, figures, style)

template <class Archive>
void serialize(Archive& archive, Figure& figure) {
    auto& [x, y, region, series, emptyText, table, brush, sheet, ramp] = figure;
    archive(x, y, region, series, ramp);
}

namespace {

constexpr const char* orderName = "order";

}  // namespace

void writePictureOrder(const std::filesystem::path& folder, const std::vector<Picture>& pictures) {
    std::ostringstream bytes;
    cereal::BinaryOutputArchive archive(bytes);
    archive(std::string(HONE_VERSION), pictures);
    writeFile(folder / orderName, bytes.view(), Durability::Unsynced);
}

std::vector<Picture> readPictureOrder(const std::filesystem::path& folder) {
    std::istringstream bytes(readFile(folder / orderName));
    cereal::BinaryInputArchive archive(bytes);
    std::string version;
    archive(version);
    if (version != HONE_VERSION)
        throw Error("it is of version " HONE_VERSION ", and hone is of version " + version);
    std::vector<Picture> pictures;
    archive(pictures);
    return pictures;
}

}  // namespace hone
