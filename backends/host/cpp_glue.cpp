#include <fmt/core.h>

#include "backends/host/glue.h"

namespace hone::host {
namespace {

/// C++11 without headers, so that it suits any -std and costs no time.
constexpr std::string_view cppTemplates = R"(
constexpr unsigned codeOf(...) { return 0; }
template <class T, decltype(sizeof 0) N> constexpr unsigned codeOf(T (*)[N]) { return codeOf((T*)0); }

struct Described { unsigned code, passing, bytes; };
template <class T> struct Parameter {
    static constexpr Described describe() { return {codeOf((T*)0), 0, sizeof(T)}; }
    static T& from(void* place) { return *(T*)place; }
};
template <class T> struct Parameter<T*> {
    static constexpr Described describe() { return {codeOf((T*)0), 1, 0}; }
    static T* from(void* place) { return (T*)place; }
};
template <class T> struct Parameter<T&> : Parameter<T> {
    static constexpr Described describe() { return {codeOf((T*)0), 2, sizeof(T)}; }
};
template <class R, class... A> struct Parameter<R (*)(A...)> {
    static_assert(sizeof(R*) == 0, "the entry takes a function, which a project cannot pass");
};
template <class T> struct Parameter<T*&> : Parameter<T*> {};
template <class T> struct Parameter<T* const&> : Parameter<T*> {};

struct Mark { unsigned words[4]; };
template <unsigned N> struct Record { Mark mark; unsigned count; Described parameters[N + 1]; };
template <class R, class... A> constexpr Record<sizeof...(A)> hone_record(Mark mark, R (*)(A...)) {
    return {mark, sizeof...(A), {Parameter<A>::describe()...}};
}

template <unsigned... I> struct Indices {};
template <unsigned N, unsigned... I> struct UpTo : UpTo<N - 1, N - 1, I...> {};
template <unsigned... I> struct UpTo<0, I...> { typedef Indices<I...> Type; };

// The volatile pointer keeps the function whole, as its other callers would get it.
template <class R, class... A, unsigned... I>
R apply(R (*volatile function)(A...), void* const* arguments, Indices<I...>) {
    return function(Parameter<A>::from(arguments[I])...);
}
template <class R> struct Result {
    template <class F> static int keep(F call, double*) { (void)call(); return 0; }
};
template <> struct Result<double> {
    template <class F> static int keep(F call, double* returned) { *returned = call(); return 1; }
};
template <> struct Result<float> : Result<double> {};
template <class R, class... A>
int hone_call(R (*function)(A...), void* const* arguments, double* returned) {
    typedef typename UpTo<sizeof...(A)>::Type All;
    return Result<R>::keep([&]() -> R { return hone_glue::apply(function, arguments, All()); }, returned);
}
)";

/// A GPU compiler's device pass must see the call too, or it misses kernels that are templates.
constexpr std::string_view cppEntry = R"(#line 1 "entry"
extern "C" {head} {{ return hone_glue::hone_call(&{name}, hone_arguments, hone_returned); }}
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
extern "C" __attribute__((__visibility__("default"))) const auto hone_record_{at} =
    hone_glue::hone_record({{{{{start}}}}}, &{name});
#endif
)";

}  // namespace

Glue cppGlue(std::span<const Entry> entries) {
    Glue glue{.before = "namespace hone_glue {\n"};
    for (std::size_t at = 0; at < recordedTypes.size(); ++at) {
        glue.before +=
            fmt::format("constexpr unsigned codeOf(const volatile {}*) {{ return {}; }}\n",
                        recordedTypes.at(at), at + 1);
    }
    (glue.before += cppTemplates) += "}\n";
    for (std::size_t at = 0; at < entries.size(); ++at) {
        glue.after += fmt::format(cppEntry, fmt::arg("head", trampolineHead(at)),
                                  fmt::arg("name", entries[at].name), fmt::arg("at", at),
                                  fmt::arg("start", recordStart(at)));
    }
    return glue;
}

}  // namespace hone::host
