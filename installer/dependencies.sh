# shellcheck shell=bash
# Installs what building Hone needs, and only what is missing. Other scripts source this file.

installer=$(dirname "${BASH_SOURCE[0]}")

# Prints the lines of file $1, without comments and empty ones.
entries_of() {
    sed -e 's/ *#.*//' -e '/^$/d' "$1"
}

missing_packages() {
    entries_of "$1" | grep -vxFf <(installed_packages) || true
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the Debian packages listed in file $1 that are missing.
install_packages() {
    local missing
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build fails, install its versions of those in $1."
        return
    fi
    mapfile -t missing < <(missing_packages "$1")
    if ((${#missing[@]} == 0)); then return; fi

    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "Packages are missing. As root, run: apt-get install ${missing[*]}"
        return 1
    fi
    echo "Installing ${missing[*]}"
    # One broken third-party source fails the update, though the packages may well be there.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# The same for servers. Those that it installs start neither now nor at the next boot.
install_stopped_servers() (
    mapfile -t missing < <(missing_packages "$1")
    if ((${#missing[@]} == 0)); then return; fi
    # Debian's packages ask this script whether they may start a service.
    policy=/usr/sbin/policy-rc.d
    if [[ ! -e $policy ]]; then
        trap 'as_root rm -f "$policy"' EXIT
        printf '#!/bin/sh\nexit 101\n' | as_root tee "$policy" >/dev/null
        as_root chmod +x "$policy"
    fi
    install_packages "$1"
    for service in $(dpkg-query --listfiles "${missing[@]}" | sed -n 's|^/etc/init.d/||p'); do
        as_root update-rc.d "$service" disable
    done
)

installed_packages() {
    dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p'
}

# Prints the folder of an installed CUDA toolkit, 12 or later, that has NVRTC. Fails if none has.
installed_cuda() {
    if [[ -n ${HONE_CUDA_ROOT:-} ]]; then
        realpath -m "$HONE_CUDA_ROOT"
        return
    fi
    local folder version nvcc
    nvcc=$(readlink -f "$(command -v nvcc)")
    for folder in "${CUDA_HOME:-}" "${CUDA_PATH:-}" "${nvcc%/bin/nvcc}" /usr/local/cuda; do
        [[ -n $folder && -f $folder/include/cuda.h && -f $folder/include/nvrtc.h ]] || continue
        compgen -G "$folder/lib*/libnvrtc.so*" >/dev/null || continue
        version=$(sed -n 's/^#define CUDA_VERSION *\([0-9]*\).*/\1/p' "$folder/include/cuda.h")
        if ((version >= 12000)); then
            realpath -s "$folder"
            return
        fi
    done
    return 1
}

# Makes $2 a Python environment and installs the requirements file $1, unless that was done.
# Further arguments go to pip.
install_requirements() {
    local requirements=$1 folder=$2
    shift 2
    if cmp -s "$requirements" "$folder/requirements.txt"; then return; fi
    python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check --only-binary :all: \
        --requirement "$requirements" "$@"
    cp "$requirements" "$folder/requirements.txt"
}

# Puts NVIDIA's own packages in $1; the toolkit's folder is then $1/nvidia/cu13.
install_cuda() {
    [[ -d $1 ]] || echo "There is no CUDA toolkit here, so NVIDIA's packages go to $1."
    install_requirements "$installer/cuda-requirements.txt" "$1" --target "$1"
}

has_hiprtc() {
    compgen -G "$1/lib*/libhiprtc.so.[67]" >/dev/null
}

# Prints the folder of an installed ROCm, 6 or 7, that has HIPRTC. Fails if none has.
installed_rocm() {
    if [[ -n ${HONE_ROCM_ROOT:-} ]]; then
        realpath -m "$HONE_ROCM_ROOT"
        return
    fi
    local folder
    for folder in "${ROCM_PATH:-}" /opt/rocm; do
        if [[ -n $folder ]] && has_hiprtc "$folder"; then
            realpath -s "$folder"
            return
        fi
    done
    return 1
}

# Puts conda-forge's HIPRTC in $1. Without it, the tests that compile for AMD say that they skip.
install_rocm() {
    if [[ -f $1/complete ]] || ! command -v micromamba >/dev/null; then return; fi
    echo "There is no ROCm here, so HIPRTC goes to $1 for the tests."
    rm -rf "$1"
    if micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge \
        hip-runtime-amd=6.3.3; then
        touch "$1/complete"
    else
        echo "HIPRTC could not be installed."
    fi
}

install_linters() {
    install_requirements "$installer/lint-requirements.txt" "$1"
}
