# What the scripts share. Each sets `root` to the checkout before it reads this.
# shellcheck shell=sh

target=${CARGO_TARGET_DIR:-${root:?}/target}

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 2
}

misuse() {
    die "$*; try '$0 --help'"
}

# Prints the comment at the top of the running script.
help() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
    exit 0
}

# Sets `judge` to the checkout's own, which is built if it has to be.
build_judge() {
    cargo build --quiet --locked --release --manifest-path "$root/Cargo.toml" --bin judge ||
        die 'the judge could not be built'
    # shellcheck disable=SC2034 # The script that reads this file uses it.
    judge=$target/release/judge
}

# Sets `work` to a new folder, which goes when the script ends.
make_work_folder() {
    work=$(mktemp -d) || exit 2
    work=$(cd "$work" && pwd) || exit 2
    trap 'rm -rf "$work"' EXIT
    trap 'exit 130' HUP INT PIPE TERM
}
