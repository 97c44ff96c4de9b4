#!/usr/bin/env bash
# Usage: install_test.sh BUILD_FOLDER
# Installs Hone, moves it, makes it read-only, and uses it through a symbolic link.
set -euo pipefail
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

sandbox=$(mktemp -d)
trap 'chmod -R u+w "$sandbox"; rm -rf "$sandbox"' EXIT
cd "$sandbox"
prefix="$sandbox/my prefix é"
export XDG_CACHE_HOME=$sandbox/cache XDG_CONFIG_HOME=$sandbox/config PATH=$sandbox/links:$PATH

cmake --install "$1" --prefix first >/dev/null
mv first "$prefix"
chmod -R a-w "$prefix"
mkdir links
ln -s "$prefix"/bin/* links/
# Root can write there all the same, so the test also looks for changes.
state_of_install() { find "$prefix" -printf '%p %s %T@\n'; }
state_of_install >before

# Runs the command, which must succeed and print the text $1.
prints() {
    local text
    text=$("${@:2}")
    grep -qF -- "$1" <<<"$text" || {
        echo "'$1' is not in what '${*:2}' printed: $text" >&2
        return 1
    }
}

# The examples: a copy can be edited, keeps its edits, and tunes.
prints "$prefix/share/hone/examples/openmp/transpose.hone.toml" hone examples --json
prints 'CUDA, OpenCL' hone examples
prints work/stencil/stencil-opencl.hone.toml hone examples stencil work
[[ $(stat -c %A work/stencil/stencil.cl) == -rw* ]]
echo '// mine' >>work/stencil/stencil.cl
hone examples stencil work >/dev/null
grep -q mine work/stencil/stencil.cl
status=0
hone examples stencel 2>message || status=$?
[[ $status == 2 && $(<message) == *"did you mean 'stencil'"* ]]
hone tune work/stencil/stencil-opencl.hone.toml --budget 1 --constant height=64 >/dev/null
prints ',ok,' hone export work/stencil/stencil-opencl.hone.db

# Tuned in place, it keeps its results here.
hone tune "$prefix/share/hone/examples/openmp/transpose.hone.toml" --budget 1 >/dev/null
[[ -s transpose.hone.db ]]

prints TRIAD hone suite --kernels TRIAD --dry-run

# The man page and each shell's completion know every command and option that --help does.
zcat "$prefix/share/man/man1/hone.1.gz" | sed 's/\\[&]//g; s/\\-/-/g' >manual
# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/hone"
complete_words() {
    COMP_WORDS=(hone "$@") COMP_CWORD=$# COMPREPLY=()
    _hone hone "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    printf '%s\n' "${COMPREPLY[@]}"
}
hone --help | sed -n '/^Subcommands:/I,$ s/^  \([a-z][a-z-]*\).*/\1/p' >commands
grep -qx tune commands
complete_words '' | grep -v '^-' | diff - commands
while read -r command; do
    grep -q "^.SS hone $command " manual
    hone "$command" --help | grep -oP '^ +(-\w, ?)?\K--[\w-]+' >options
    complete_words "$command" -- >completed
    [[ -z $(grep -vxFf completed options || true) ]]
    cat options >>all-options
done <commands
for file in manual "$prefix/share/zsh/vendor-completions/_hone"; do
    [[ -z $(grep -vxFf <(grep -oE -- '--[a-z0-9-]+' "$file") all-options || true) ]]
done
grep -q -- "tune .* -l budget -x" "$prefix/share/fish/vendor_completions.d/hone.fish"
[[ $(complete_words export --format cs) == csv ]]
[[ $(complete_words tune --strategy au) == auto ]]

if [[ -e links/hone-gui ]]; then prints hone-gui hone-gui -platform offscreen --version; fi

state_of_install | diff before -
