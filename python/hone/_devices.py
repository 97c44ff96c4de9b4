"""Kernel Tuner's device numbers as Hone's names."""

import ctypes

from ._errors import warn
from ._program import Program
from ._source import Source

_ALL_DEVICE_TYPES = 0xFFFFFFFF


def _opencl_number(platform: int, device: int) -> int:
    """Hone numbers the devices of all platforms in one row."""
    opencl = ctypes.CDLL("libOpenCL.so.1")
    platforms, found = (ctypes.c_void_p * 64)(), ctypes.c_uint()
    opencl.clGetPlatformIDs(len(platforms), platforms, ctypes.byref(found))
    counts = []
    for handle in platforms[: found.value]:
        count, kinds = ctypes.c_uint(), ctypes.c_uint64(_ALL_DEVICE_TYPES)
        opencl.clGetDeviceIDs(ctypes.c_void_p(handle), kinds, 0, None, ctypes.byref(count))
        counts.append(count.value)
    if not (0 <= platform < len(counts) and 0 <= device < counts[platform]):
        raise ValueError(f"OpenCL has no device={device} on platform={platform}")
    return sum(counts[:platform]) + device


def device_name(source: Source, device: int | str, platform: int) -> str:
    if platform != 0 and (source.language != "opencl" or isinstance(device, str)):
        warn(f"platform={platform} is not used: it goes with the number of an OpenCL device")
    if isinstance(device, str):
        return device
    if source.on_host:
        if device != 0:
            warn(f"device={device} is not used: host code chooses its own GPU")
        return "host"
    if source.language == "opencl":
        return f"opencl:{_opencl_number(platform, device) if platform or device else 0}"
    if source.language == "hip":
        ids = [found["id"] for found in Program().ask("devices", "--json")]
        return f"{'cuda' if 'hip:0' not in ids and 'cuda:0' in ids else 'hip'}:{device}"
    return f"cuda:{device}"


def device_options(name: str, parallel: bool | int | None) -> list[str]:
    """With `parallel`, the devices that are identical to the named one share its search."""
    twins = []
    if parallel:
        devices = Program().ask("devices", "--json")
        kinds = {found["id"]: (found["id"].rpartition(":")[0], found["name"]) for found in devices}
        twins = [other for other in kinds if other != name and kinds[other] == kinds.get(name)]
        if parallel is not True and len(twins) + 1 < parallel:
            warn(f"parallel={parallel} is cut to the {len(twins) + 1} such devices found here")
        twins = twins if parallel is True else twins[: parallel - 1]
    return [f"--device={each}" for each in [name, *twins]] + (["--share"] if twins else [])
