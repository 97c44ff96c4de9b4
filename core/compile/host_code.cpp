#include "core/compile/host_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/compile/top_level.h"

namespace hone {
namespace {

using Words = std::set<std::string>;

template <class Range>
bool hasAny(const Range& words, std::string_view list) {
    return std::ranges::any_of(words, [&](const auto& word) { return isAmong(word, list); });
}

bool startsWithAny(std::string_view word, std::string_view list) {
    return std::ranges::any_of(split(list, ' '),
                               [&](std::string_view start) { return word.starts_with(start); });
}

/// Of the standard libraries, or of a library that only the host calls.
bool includesHostHeader(const SourceLine& line) {
    if (line.directive != "include" || line.operand.size() < 3) return false;
    const std::string name = line.operand.substr(1, line.operand.size() - 2);
    return (line.operand[0] == '<' && name.find_first_of("./") == std::string::npos) ||
           isAmong(name,
                   "assert.h ctype.h errno.h float.h inttypes.h limits.h malloc.h math.h memory.h "
                   "omp.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h "
                   "time.h unistd.h sys/stat.h sys/time.h sys/types.h cuda.h cuda_runtime.h "
                   "cuda_runtime_api.h cuda_profiler_api.h device_launch_parameters.h cublas.h "
                   "cublas_v2.h cublasLt.h cufft.h curand.h cusparse.h");
}

/// Any other may outlast the declaration that it is in.
bool isLoopPragma(const SourceLine& line) {
    return line.directive == "pragma" && startsWithAny(line.operand, "unroll nounroll omp acc");
}

/// By the families of names that those headers define, and that tell compilers apart.
bool mayComeFromHost(const std::string& macro) {
    if (startsWithAny(macro,
                      "__CUDA_ARCH __CUDACC_VER_M __HIP_PLATFORM_ __HIP_DEVICE_COMPILE__ __gfx") ||
        isAmong(macro, "__CUDACC__ __HIPCC__ __cplusplus _WIN32 _WIN64 _MSC_VER __APPLE__")) {
        return false;
    }
    return startsWithAny(macro,
                         "_ CU cu HIP hip NV M_ FLT_ DBL_ LDBL_ FP_ HUGE_ INT_ INT8_ INT16_ INT32_ "
                         "INT64_ UINT SIZE_WIDTH PRId PRIu PRIx") ||
           macro.ends_with("_MAX") || macro.ends_with("_MIN") ||
           isAmong(macro,
                   "INFINITY NAN MAXFLOAT NULL EOF BUFSIZ CHAR_BIT BYTE_ORDER BIG_ENDIAN "
                   "LITTLE_ENDIAN EXIT_SUCCESS EXIT_FAILURE assert offsetof");
}

/// What device code commonly takes from the C library, as it is on 64-bit Linux.
const std::map<std::string, std::string>& libraryStandIns() {
    static const auto lines = [] {
        std::map<std::string, std::string> all;
        for (const auto& [name, type] :
             std::map<std::string, std::string>{{"int8_t", "signed char"},
                                                {"uint8_t", "unsigned char"},
                                                {"int16_t", "short"},
                                                {"uint16_t", "unsigned short"},
                                                {"int32_t", "int"},
                                                {"uint32_t", "unsigned"},
                                                {"int64_t", "long"},
                                                {"uint64_t", "unsigned long"},
                                                {"ushort", "unsigned short"},
                                                {"uint", "unsigned"},
                                                {"ulong", "unsigned long"}}) {
            all[name] = fmt::format("typedef {} {};\n", type, name);
        }
        for (const auto& [name, value] :
             std::map<std::string, std::string>{{"INT_MAX", "0x7fffffff"},
                                                {"INT_MIN", "(-0x7fffffff - 1)"},
                                                {"UINT_MAX", "0xffffffffu"},
                                                {"FLT_MAX", "0x1.fffffep127f"},
                                                {"FLT_MIN", "0x1p-126f"},
                                                {"FLT_EPSILON", "0x1p-23f"},
                                                {"INFINITY", "__int_as_float(0x7f800000)"},
                                                {"M_PI", "0x1.921fb54442d18p1"}}) {
            all[name] = fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name, value);
        }
        return all;
    }();
    return lines;
}

/// Follows names from the device code through declarations and macros.
class DeviceReach {
public:
    DeviceReach(const TopLevel& source, const Tokens& context)
        : m_source(source), m_isDropped(source.lines.size()) {
        for (const Tokens& line : source.tokens) {
            if (directiveOf(line) == "define" && line.size() > 2)
                m_macros[line[2]].insert(line.begin() + 3, line.end());
        }
        follow(expanded({context.begin(), context.end()}));
        dropUnreached();
    }

    /// False where it can make names that it doesn't spell, or counts what was dropped.
    [[nodiscard]] bool isCertain() const { return !hasAny(m_used, "## __COUNTER__"); }

    /// Whether device code may compile without the host's headers, but to something else.
    [[nodiscard]] bool dependsOnHostHeaders() const {
        // Only <cmath> makes pow(float, int) a double, and only <cassert> heeds the source's
        // NDEBUG.
        if (m_used.contains("pow") || (m_used.contains("assert") &&
                                       (m_macros.contains("NDEBUG") || m_used.contains("NDEBUG"))))
            return true;
        std::vector<bool> doubts;
        for (std::size_t at = 0; at < m_source.lines.size(); ++at) {
            const std::string& directive = m_source.lines[at].directive;
            if (directive.starts_with("if")) doubts.push_back(false);
            if (directive.starts_with("if") || directive.starts_with("el")) {
                if (testsHostMacro(at)) doubts.back() = true;
            } else if (directive == "endif") {
                doubts.pop_back();
            } else if (std::ranges::count(doubts, true) > 0 && shapesDeviceCode(at)) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] std::string standIns() const {
        std::string text;
        for (const auto& [name, lines] : libraryStandIns()) {
            if (m_used.contains(name) && !m_macros.contains(name)) text += lines;
        }
        return text;
    }

    [[nodiscard]] std::string text(bool hostHeaders) const {
        std::string kept;
        for (std::size_t at = 0; const SourceLine& line : m_source.lines) {
            const bool isDropped = m_isDropped[at++] || (!hostHeaders && includesHostHeader(line));
            kept += isDropped ? std::string(line.nextNumber - line.number, '\n') : line.text;
        }
        return kept;
    }

private:
    /// With all that the macros among them may stand for.
    [[nodiscard]] Words expanded(Words words) const {
        for (Tokens pending(words.begin(), words.end()); !pending.empty();) {
            const auto macro = m_macros.find(pending.back());
            pending.pop_back();
            if (macro == m_macros.end()) continue;
            for (const std::string& word : macro->second) {
                if (words.insert(word).second) pending.push_back(word);
            }
        }
        return words;
    }

    void follow(Words words) { m_used.merge(words); }

    /// Whether it may matter to device code that never names it. `earlier` was declared before it.
    [[nodiscard]] bool mattersUnnamed(const Declaration& each, const Words& earlier) const {
        const Words head = expanded({each.head.begin(), each.head.end()});
        if (each.isUnclear || each.names.empty() || head.contains("static_assert") ||
            hidesDeclarations(each) ||
            (each.isFunction ? head : expanded(each.mentions)).contains("_Pragma"))
            return true;
        const bool isOnDevice = hasAny(expanded(each.mentions),
                                       "__global__ __device__ __constant__ __shared__ __managed__");
        const bool isPlainFunction = each.isFunction && !isOnDevice && !head.contains("constexpr");
        // The language and libraries call these by their arguments' types.
        if (each.isFunction && hasAny(head, "operator begin end get swap"))
            return !isPlainFunction || !each.usesStd;
        if (head.contains("using") && head.contains("namespace")) return !each.usesStd;
        // Other kernels would only cost time.
        if (head.contains("__global__")) return false;
        if (head.contains("template") && !isPlainFunction && mayExtendLibrary(each, earlier))
            return true;
        // Helpers for both sides often constrain their types with the standard library.
        return isOnDevice && !(each.usesStd && each.isFunction && head.contains("template"));
    }

    /// Whether it may specialise a template that the source doesn't declare.
    static bool mayExtendLibrary(const Declaration& each, const Words& earlier) {
        const auto isForeign = [&](const std::string& name, const std::string& next) {
            return next == "<" && each.names.contains(name) && !earlier.contains(name);
        };
        return std::ranges::adjacent_find(each.head, isForeign) != each.head.end();
    }

    /// Whether a macro in its head may hold declarations of its own.
    [[nodiscard]] bool hidesDeclarations(const Declaration& each) const {
        return std::ranges::any_of(each.head, [&](const std::string& word) {
            return m_macros.contains(word) && !each.names.contains(word) &&
                   hasAny(expanded({word}), "; { }");
        });
    }

    void dropUnreached() {
        std::vector<const Declaration*> unreached;
        Words earlier;
        for (const Declaration& each : m_source.declarations) {
            if (mattersUnnamed(each, earlier)) {
                follow(expanded(each.mentions));
            } else {
                unreached.push_back(&each);
                earlier.insert(each.names.begin(), each.names.end());
            }
        }
        const auto isReached = [&](const Declaration* each) {
            const bool isNamed = std::ranges::any_of(
                each->names, [&](const std::string& name) { return m_used.contains(name); });
            if (isNamed) follow(expanded(each->mentions));
            return isNamed;
        };
        while (std::erase_if(unreached, isReached) > 0) {
        }
        for (const Declaration* each : unreached) {
            for (std::size_t at = each->firstLine; at <= each->lastLine; ++at) {
                const SourceLine& line = m_source.lines[at];
                m_isDropped[at] = line.directive.empty() || isLoopPragma(line);
            }
        }
    }

    [[nodiscard]] bool testsHostMacro(std::size_t at) const {
        const Tokens& line = m_source.tokens[at];
        const bool isIncludeGuard = line.size() == 3 && line[1] == "ifndef" &&
                                    m_macros.contains(line[2]) && m_macros.at(line[2]).empty();
        Words tested(line.begin() + 2, line.end());
        if (!line[1].ends_with("def")) tested = expanded(tested);
        return !isIncludeGuard && std::ranges::any_of(tested, mayComeFromHost);
    }

    [[nodiscard]] bool shapesDeviceCode(std::size_t at) const {
        const SourceLine& line = m_source.lines[at];
        if (line.blank || m_isDropped[at] || includesHostHeader(line)) return false;
        if (isAmong(line.directive, "define undef")) {
            const std::string name(leadingWord(line.operand));
            return m_used.contains(name) || isTested(name, at);
        }
        if (line.directive == "pragma")
            return !startsWithAny(line.operand, "nv_diag warning") &&
                   line.operand.find("diagnostic") == std::string::npos;
        return line.directive != "line";
    }

    [[nodiscard]] bool isTested(const std::string& macro, std::size_t from) const {
        return std::ranges::any_of(std::span(m_source.tokens).subspan(from),
                                   [&](const Tokens& line) {
                                       return startsWithAny(directiveOf(line), "if el") &&
                                              expanded({line.begin(), line.end()}).contains(macro);
                                   });
    }

    const TopLevel& m_source;
    /// The words of all definitions of each.
    std::map<std::string, Words> m_macros;
    Words m_used;
    /// For each line.
    std::vector<bool> m_isDropped;
};

}  // namespace

std::optional<DeviceSource> deviceSourceOf(const Build& build) {
    const std::optional<TopLevel> source = readTopLevel(*build.source);
    if (!source) return std::nullopt;
    std::string outside = build.prelude() + join(build.options, "\n");
    for (const Entry& entry : build.entries) outside += "\n" + entry.name;
    Tokens context;
    for (const Tokens& line : tokenizeLines(outside))
        context.insert(context.end(), line.begin(), line.end());

    const DeviceReach reach(*source, context);
    if (!reach.isCertain()) return std::nullopt;
    DeviceSource device{reach.text(true)};
    if (!reach.dependsOnHostHeaders())
        device.withoutHostHeaders = reach.standIns() + reach.text(false);
    return device;
}

}  // namespace hone
