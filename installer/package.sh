#!/usr/bin/env bash
# Usage: installer/package.sh BUILD_FOLDER OUTPUT_FOLDER
# Makes the .deb packages, and two archives that run from any folder: one with the window, and one
# with the command line alone. The libraries and their notices come from this system's packages.
set -euo pipefail
umask 022

installer=$(dirname "$(readlink -f "$0")")
build=$(realpath "$1")
mkdir -p "$2"
output=$(realpath "$2")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
tree=$stage/tree

# shellcheck source=installer/dependencies.sh
source "$installer/dependencies.sh"

qt_plugins=(
    iconengines/libqsvgicon.so
    imageformats/libqsvg.so
    platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
    platforms/libq{offscreen,wayland-generic,xcb}.so
    wayland-decoration-client/libbradient.so
    wayland-shell-integration/libxdg-shell.so
)
# Their code is in the programs themselves.
header_libraries=(libcereal-dev libcli11-dev libdtl-dev libeigen3-dev nlohmann-json3-dev)

# Copies the notice of the Debian package $1, and records where its source is to be had.
add_notice() {
    local notices=$tree/share/doc/hone/licences
    install -D -m 644 "/usr/share/doc/${1%:*}/copyright" "$notices/${1%:*}"
    dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$1" >>"$notices/SOURCES"
    sort -u -o "$notices/SOURCES" "$notices/SOURCES"
}

# Copies the system's library $1 to the path $2 of the tree.
add_library() {
    local real owner
    real=$(realpath "$1")
    install -D -m 644 "$real" "$tree/$2"
    # dpkg knows some files of /usr/lib as files of /lib.
    owner=$(dpkg-query --search "*${real#/usr}")
    add_notice "${owner%%: *}"
    make_relocatable "$2"
}

# Adds the libraries that the file $1 of the tree needs, and has it look for them there. A run path
# holds for that one file, where LD_LIBRARY_PATH would reach the compilers that Hone starts.
make_relocatable() {
    local file=$tree/$1 resolved library
    resolved=$(env -u LD_LIBRARY_PATH ldd "$file")
    for library in $(patchelf --print-needed "$file"); do
        if [[ -e $tree/lib/$library ]] ||
            grep -qEf <(entries_of "$installer/system-libraries.txt" | sed 's/^/^/') <<<"$library"
        then
            continue
        fi
        add_library "$(awk -v name="$library" '$1 == name { print $3 }' <<<"$resolved")" "lib/$library"
    done
    patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to "$(dirname "$file")" "$tree/lib")" "$file"
}

# Writes the tree as an archive whose name starts with $1.
write_archive() {
    local name
    name=$1-$("$tree/bin/hone" --version | cut -d ' ' -f 2)
    tar --create --gzip --file "$output/$name-linux-$(uname -m).tar.gz" --directory "$stage" \
        --owner 0 --group 0 --sort name --transform "s|^tree|$name|" tree
}

cmake --build "$build" --target hone hone-gui manuals
cpack --config "$build/CPackConfig.cmake" -B "$stage/deb"
cp "$stage"/deb/*.deb "$output"

cmake --install "$build" --prefix "$tree" --component cli --strip >/dev/null
make_relocatable bin/hone
for package in "${header_libraries[@]}"; do add_notice "$package"; done
# The notices refer to these texts.
cp -rL /usr/share/common-licenses "$tree/share/doc/hone/licences/"
cp "$installer/../LICENSE" "$tree/share/doc/hone/"
write_archive hone-cli

cmake --install "$build" --prefix "$tree" --component gui --strip >/dev/null
make_relocatable bin/hone-gui
plugin_folder=$(qtpaths6 --query QT_INSTALL_PLUGINS)
for plugin in "${qt_plugins[@]}"; do add_library "$plugin_folder/$plugin" "lib/plugins/$plugin"; done
printf '[Paths]\nPrefix = ..\nPlugins = lib/plugins\n' >"$tree/bin/qt.conf"
write_archive hone
