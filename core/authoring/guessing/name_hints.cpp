#include "core/authoring/guessing/name_hints.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/compile/tokens.h"

namespace hone::guessing {
namespace {

/// BLOCK_SIZE_X and blockSizeX both give block, size and x.
std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words(1);
    unsigned char previous = '_';
    for (const unsigned char letter : name) {
        const bool starts = (std::isupper(letter) != 0 && std::islower(previous) != 0) ||
                            (std::isdigit(letter) != 0 && std::isalpha(previous) != 0);
        if (letter == '_' || starts) words.emplace_back();
        if (letter != '_') words.back() += static_cast<char>(std::tolower(letter));
        previous = letter;
    }
    std::erase(words, "");
    return words;
}

}  // namespace

Hint hintOf(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    const auto among = [](std::string_view list) {
        return [list](const std::string& word) { return isAmong(word, list); };
    };
    const auto has = [&](std::string_view list) { return std::ranges::any_of(words, among(list)); };
    const std::string blockWords =
        "block blk blocksize blockdim wg wgs workgroup group local threads nthreads tpb";

    if (has("debug verbose precision trace profile double dbg")) return Hint::Setting;
    if (has("use enable disable has")) return Hint::Switch;
    if (lowerCase(name).find("unroll") != std::string::npos) return Hint::Unroll;
    if (has("nblocks") || (has("blocks groups wg") && has("num n nr number") && !has("threads")))
        return Hint::Blocks;
    if (has(blockWords) &&
        std::ranges::all_of(words, among(blockWords + " work thread size dim per num n x y z 0 1 2 "
                                                      "rows cols width height"))) {
        return has("block") && has("n") && !has("threads") ? Hint::Tile : Hint::Block;
    }
    if (has("vec vector vw vwm vwn simd") && !has("len length")) return Hint::Vector;
    if (has("tile tiles tiling ts wpt wptx wpty wptz per chunk coarsening coarse block bm bn bk tm "
            "tn")) {
        return Hint::Tile;
    }
    if (has("pad padd padding prefetch")) return Hint::Switch;
    if (has("bins nbins buckets")) return Hint::Bins;
    if (has("radius filter kernel mask window halo order channels batch iterations iters iter "
            "iteration steps taps border")) {
        return Hint::Small;
    }
    if (has("offset start base first shift seed begin")) return Hint::Offset;
    if (has("inc incx incy step")) return Hint::Step;
    if (has("n m k w h nx ny nz ni nj nk size len length count num number numel width height depth "
            "rows cols columns nrows ncols dim elements lda ldb ldc pitch total")) {
        return Hint::Size;
    }
    return Hint::None;
}

std::optional<std::size_t> axisOf(std::string_view name) {
    static constexpr std::array<std::string_view, 3> marks{
        "x 0 width w cols columns ncols nx", "y 1 height h rows nrows ny", "z 2 depth nz"};
    for (const std::string& word : wordsOf(name)) {
        for (std::size_t axis = 0; axis < marks.size(); ++axis) {
            if (isAmong(word, marks[axis])) return axis;
        }
    }
    return std::nullopt;
}

}  // namespace hone::guessing
