# shellcheck shell=bash
# What demo, check and the CI script share. It is sourced, and sets `root` to the project's folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(ca-certificates ccache cmake g++ libabsl-dev libarchive-dev libboost-dev
  libboost-serialization-dev libbz2-dev libcli11-dev libeigen3-dev libexpat1-dev libfmt-dev
  libgraphviz-dev libhdf5-openmpi-dev libhwy-dev libisal-dev liblzma-dev libopenmpi-dev libplplot-dev
  libxxhash-dev libzstd-dev ninja-build nlohmann-json3-dev openmpi-bin pkg-config)
# shellcheck disable=SC2034
test_packages=(libgmock-dev libgtest-dev python3-h5py python3-igraph python3-networkx python3-scipy
  bzip2 chromium python3-matplotlib xz-utils zstd)

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

install_missing() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu; going on as if these were installed: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *" installed" ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  if ! "${as_root[@]}" apt-get update -qq ||
    ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null; then
    echo "Could not install them. Ask for: apt-get install ${missing[*]}" >&2
    echo "With the libraries elsewhere, use plain cmake; see docs/building.md." >&2
    exit 1
  fi
}

# Usage: build TARGET [CMAKE OPTION...]
build() {
  local generator=()
  install_missing "${build_packages[@]}"
  [[ -f $root/build/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$root/build" "${generator[@]}" --log-level=WARNING "${@:2}" >&2
  cmake --build "$root/build" --target "$1" --parallel "$(nproc)" >&2
}
