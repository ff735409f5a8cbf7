# The oldest Rust that Cargo.toml names, with the libraries for other systems.
# shellcheck shell=sh

other_systems='x86_64-pc-windows-msvc x86_64-apple-darwin'

# Installs it if need be, and makes `cargo` use it from now on. It comes from conda-forge where
# there is micromamba, and otherwise from rustup.
use_oldest_rust() {
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "${root:?}/Cargo.toml")
    if command -v micromamba >/dev/null; then
        prefix=${XDG_CACHE_HOME:-$HOME/.cache}/parlour/rust-$version
        set -- "rust=$version" "rust-src=$version"
        for system in $other_systems; do set -- "$@" "rust-std-$system=$version"; done
        [ -x "$prefix/bin/cargo" ] || micromamba create -y -p "$prefix" -c conda-forge "$@" >/dev/null
        PATH=$prefix/bin:$PATH
    else
        rustup toolchain install "$version" --profile minimal --component rust-src
        for system in $other_systems; do rustup target add --toolchain "$version" "$system"; done
        export RUSTUP_TOOLCHAIN="$version"
    fi
    rustc --version | grep "^rustc $version" || die "Rust $version could not be installed"
    export CARGO_TARGET_DIR="${target:?}/oldest"
}
