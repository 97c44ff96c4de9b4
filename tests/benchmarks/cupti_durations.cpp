// Loaded into a CUDA program through CUDA_INJECTION64_PATH. It appends "NAME NANOSECONDS" for each
// kernel to the file $HONE_DURATIONS, whenever the program has waited for a stream.
#include <cupti.h>

#include <cstdlib>
#include <fstream>

namespace {

void provideBuffer(std::uint8_t** buffer, std::size_t* size, std::size_t* mostRecords) {
    *size = 1 << 20;
    *buffer = static_cast<std::uint8_t*>(std::aligned_alloc(8, *size));
    *mostRecords = 0;
}

void writeBuffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer,
                 std::size_t /*size*/, std::size_t filled) {
    std::ofstream file(std::getenv("HONE_DURATIONS"), std::ios::app);
    CUpti_Activity* record = nullptr;
    while (cuptiActivityGetNextRecord(buffer, filled, &record) == CUPTI_SUCCESS) {
        // Later versions of the record only add fields.
        const auto* kernel = reinterpret_cast<const CUpti_ActivityKernel9*>(record);
        file << kernel->name << ' ' << kernel->end - kernel->start << '\n';
    }
    std::free(buffer);
}

void afterSynchronising(void* /*user*/, CUpti_CallbackDomain /*domain*/, CUpti_CallbackId /*id*/,
                        const void* call) {
    if (static_cast<const CUpti_CallbackData*>(call)->callbackSite == CUPTI_API_EXIT)
        cuptiActivityFlushAll(0);
}

}  // namespace

extern "C" int InitializeInjection() {
    CUpti_SubscriberHandle subscriber = nullptr;
    cuptiSubscribe(&subscriber, afterSynchronising, nullptr);
    cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API,
                        CUPTI_DRIVER_TRACE_CBID_cuStreamSynchronize);
    cuptiActivityRegisterCallbacks(provideBuffer, writeBuffer);
    cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    return 1;
}
