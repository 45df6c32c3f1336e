# shellcheck shell=bash
# What tools/demo, tools/test and the scripts of .ci share: installing packages, and configuring a build.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # for the scripts that source this one
build=${TENON_BUILD_DIR:-$root/build}

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install your system's own of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if [[ $(id -u) -ne 0 ]]; then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run:" >&2
            echo "  apt-get update && apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}"
    # One unreachable source must not stop the others from serving.
    "${as_root[@]}" apt-get update -qq || true
    # A machine that has just started is often still upgrading itself, and holds the lock.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 \
        install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# install_from_conda_forge FOLDER [OPTION]... PACKAGE: unless an earlier run has done so.
install_from_conda_forge() {
    [[ ! -e $1/installed ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "${*: -1} comes from conda-forge: install micromamba" >&2
        return 1
    fi
    rm -rf "$1"
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"
    touch "$1/installed"
}

install_build_packages() {
    install_packages gcc g++ libc6-dev make cmake ninja-build "$@"
}

# configure FOLDER [CMAKE ARGUMENT]...
configure() {
    local generator=()
    if [[ ! -e $1/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$1" "${generator[@]}" "${@:2}"
}
