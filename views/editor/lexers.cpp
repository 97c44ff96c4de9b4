#include "views/editor/lexers.h"

#include <Qsci/qscilexercpp.h>
#include <Qsci/qscilexerfortran.h>
#include <Qsci/qscilexerpython.h>

#include "core/base/text.h"
#include "core/project/language.h"
#include "views/common/theme.h"

namespace hone {
namespace {

constexpr const char* kernelKeywords =
    " alignas constexpr decltype noexcept nullptr static_assert"
    " __device__ __global__ __host__ __shared__ __constant__ __managed__ __restrict__"
    " __forceinline__ __noinline__ __launch_bounds__ __align__ __attribute__"
    " __kernel __global __local __constant __private kernel global local constant restrict"
    " __grid_constant__ HONE_KERNEL HONE_FUNCTION HONE_GLOBAL HONE_LOCAL HONE_SHARED HONE_CONSTANT"
    " HONE_RESTRICT HONE_ALIGNED HONE_LAUNCH_BOUNDS HONE_LAUNCH_BOUNDS_RESIDENT";

constexpr const char* kernelBuiltins =
    "threadIdx blockIdx blockDim gridDim warpSize __syncthreads __syncwarp __threadfence __ldg"
    " __shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync __ballot_sync"
    " atomicAdd atomicCAS atomicExch atomicMax atomicMin"
    " hipThreadIdx_x hipThreadIdx_y hipThreadIdx_z hipBlockIdx_x hipBlockIdx_y hipBlockIdx_z"
    " hipBlockDim_x hipBlockDim_y hipBlockDim_z hipGridDim_x hipGridDim_y hipGridDim_z"
    " __shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all __lane_id hip_bfloat16"
    " HIP_DYNAMIC_SHARED HIP_KERNEL_NAME HIP_SYMBOL"
    " get_global_id get_global_size get_local_id get_local_size get_group_id get_num_groups"
    " barrier mem_fence CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE"
    " HONE_THREAD_IN_BLOCK HONE_BLOCK_THREADS HONE_SUBGROUP HONE_SUBGROUPS HONE_SUBGROUP_SIZE"
    " HONE_LANE HONE_PACK hone_barrier hone_fence hone_start_early"
    " hone_int8 hone_int16 hone_int32 hone_int64 hone_uint8 hone_uint16 hone_uint32 hone_uint64"
    " size_t uchar ushort uint ulong half __half dim3";

QByteArray vectorTypes() {
    QByteArray names;
    for (const char* scalar : {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong",
                               "half", "float", "double"}) {
        for (const char* lanes : {"2", "3", "4", "8", "16"})
            names += QByteArray(" ") + scalar + lanes;
    }
    return names;
}

QByteArray portableIndices() {
    QByteArray names;
    for (const char* index : {"THREAD", "BLOCK", "BLOCK_SIZE", "GRID_SIZE", "INDEX", "INDEX64"}) {
        for (const char* axis : {"_X", "_Y", "_Z"}) names += QByteArray(" HONE_") + index + axis;
    }
    return names;
}

/// C, C++ and the kernel languages that come from them.
class KernelLexer : public QsciLexerCPP {
public:
    using QsciLexerCPP::QsciLexerCPP;

    [[nodiscard]] const char* keywords(int set) const override {
        static const QByteArray language = QByteArray(QsciLexerCPP::keywords(1)) + kernelKeywords;
        static const QByteArray library = kernelBuiltins + vectorTypes() + portableIndices();
        if (set == 1) return language.constData();
        return set == 2 ? library.constData() : nullptr;
    }

    void refreshProperties() override {
        QsciLexerCPP::refreshProperties();
        // Parameters arrive as macros, so no branch of an #if may be dimmed as dead.
        emit propertyChanged("lexer.cpp.track.preprocessor", "0");
    }
};

/// TOML and JSON, whose comments, strings and numbers are Python's.
class ProjectLexer : public QsciLexerPython {
public:
    using QsciLexerPython::QsciLexerPython;

    [[nodiscard]] const char* keywords(int set) const override {
        return set == 1 ? "true false null" : nullptr;
    }
};

}  // namespace

QsciLexer* makeLexer(const std::filesystem::path& file, QObject* parent) {
    if (file.extension() == ".toml" || file.extension() == ".json") return new ProjectLexer(parent);
    if (file.extension() == ".py") return new QsciLexerPython(parent);
    if (languageOf(file) != Language::Fortran) return new KernelLexer(parent);
    const bool fixedForm = lowerCase(file.extension().string()) == ".f";
    return fixedForm ? new QsciLexerFortran77(parent) : new QsciLexerFortran(parent);
}

void styleLexer(QsciLexer& lexer, const QPalette& palette) {
    const bool dark = themeOf(palette) == Theme::Dark;
    const QColor comment = palette.color(QPalette::PlaceholderText);
    const QColor keyword = dark ? 0x7db7f0 : 0x1555a8;
    const QColor builtin = dark ? 0x5fd0c5 : 0x00706b;
    const QColor number = dark ? 0xf0b068 : 0x9c4f00;
    const QColor string = dark ? 0xa8d08d : 0x33691e;
    const QColor directive = dark ? 0xd3a6ee : 0x7b3aa5;

    lexer.setDefaultFont(codeFont());
    lexer.setDefaultPaper(palette.color(QPalette::Base));
    lexer.setDefaultColor(palette.color(QPalette::Text));
    lexer.setFont(codeFont());
    lexer.setPaper(palette.color(QPalette::Base));
    lexer.setColor(palette.color(QPalette::Text));
    const auto paint = [&](const QColor& colour, std::initializer_list<int> styles) {
        for (const int style : styles) lexer.setColor(colour, style);
    };
    if (qobject_cast<QsciLexerCPP*>(&lexer) != nullptr) {
        using Cpp = QsciLexerCPP;
        paint(comment,
              {Cpp::Comment, Cpp::CommentLine, Cpp::CommentDoc, Cpp::CommentLineDoc,
               Cpp::CommentDocKeyword, Cpp::CommentDocKeywordError, Cpp::PreProcessorComment});
        paint(keyword, {Cpp::Keyword});
        paint(builtin, {Cpp::KeywordSet2});
        paint(number, {Cpp::Number});
        paint(string, {Cpp::DoubleQuotedString, Cpp::SingleQuotedString, Cpp::RawString});
        paint(directive, {Cpp::PreProcessor});
    } else if (qobject_cast<QsciLexerFortran77*>(&lexer) != nullptr) {
        using Fortran = QsciLexerFortran77;
        paint(comment, {Fortran::Comment});
        paint(keyword, {Fortran::Keyword, Fortran::DottedOperator});
        paint(builtin, {Fortran::IntrinsicFunction, Fortran::ExtendedFunction});
        paint(number, {Fortran::Number, Fortran::Label});
        paint(string, {Fortran::DoubleQuotedString, Fortran::SingleQuotedString});
        paint(directive, {Fortran::PreProcessor});
    } else {
        using Python = QsciLexerPython;
        paint(comment, {Python::Comment, Python::CommentBlock});
        paint(keyword, {Python::Keyword});
        paint(number, {Python::Number});
        paint(string, {Python::DoubleQuotedString, Python::SingleQuotedString,
                       Python::TripleDoubleQuotedString, Python::TripleSingleQuotedString});
    }
}

}  // namespace hone
