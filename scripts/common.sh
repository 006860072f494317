# shellcheck shell=bash
# Shared by the scripts. Everything here writes to stderr, since stdout may be carrying the protocol.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${RECKON_CACHE:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/reckon}

say() { echo "reckon: $*" >&2; }

is_installed() { [[ $(dpkg-query -W -f "\${db:Status-Status}" "$1" 2>/dev/null) == installed ]]; }

# Installs whichever of these Debian packages are missing. It removes none to make room, unless on_conflict=--yes.
need_packages() {
  local installed package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then return; fi # Elsewhere, CMake names what it cannot find.
  # shellcheck disable=SC2016
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "installing Debian packages: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${on_conflict:---no-remove}" "${missing[@]}" >&2 </dev/null
}

# Debian 12's SageMath needs the headers of Boost 1.74, which conflict with ours. Beside them, ours are only unpacked.
unpack_boost() {
  export CMAKE_PREFIX_PATH=$cache/boost/usr${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  [[ ! -e $cache/boost/complete ]] || return 0
  say "unpacking Boost 1.81 into $cache/boost, since Boost 1.74 is installed"
  rm -rf "$cache/boost"
  mkdir -p "$cache/boost"
  (
    cd "$cache/boost" || exit
    apt-get download -qq libboost{,-json,-url,-container,-system}1.81-dev >&2
    for archive in *.deb; do dpkg-deb -x "$archive" . && rm "$archive"; done
    touch complete
  )
}

need_build_packages() {
  local packages=(g++ cmake ninja-build ccache pkg-config libboost1.81-dev libboost-json1.81-dev libboost-url1.81-dev libfmt-dev libcli11-dev
    libtomlplusplus-dev libseccomp-dev libgmp-dev libmpfr-dev libflint-dev libflint-arb-dev libcalcium-dev libantic-dev
    libgiac-dev libpari-dev libigraph-dev libarpack2-dev libdsdp-dev liblapack-dev libsqlite3-dev libz3-dev
    libgsl-dev libpng-dev zlib1g-dev libglpk-dev libltdl-dev libcsv-dev libutf8proc-dev libssl-dev libedit-dev libzmq3-dev
    bubblewrap librsvg2-bin gnuplot-nox fontconfig fonts-dejavu-core)
  if ! grep -qs 'VERSION_CODENAME=bookworm' /etc/os-release; then
    # Newer systems have one Boost, and FLINT 3, which holds Arb, Calcium and Antic.
    packages=("${packages[@]/1.81/}")
    read -ra packages <<<"$(printf '%s\n' "${packages[@]}" | grep -Ev 'arb|calcium|antic' | xargs)"
  elif is_installed libboost1.74-dev; then
    read -ra packages <<<"$(printf '%s\n' "${packages[@]}" | grep -v boost | xargs)"
    need_packages "${packages[@]}"
    unpack_boost
  fi
  need_packages "${packages[@]}"
}

# [target=NAME] build DIRECTORY PRESET [CMAKE OPTION...]. Two servers may start at once, so one build waits for the other.
build() {
  local directory=$root/$1 preset=$2
  shift 2
  mkdir -p "$directory"
  (
    flock 9
    if [[ ! -f $directory/build.ninja ]] || (($#)); then
      cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >/dev/null
    fi
    ninja -C "$directory" -j "$(nproc)" "${target:-all}" | { grep --line-buffered -Ev '^ninja: (Entering|no work)|Re-checking globbed' || true; }
  ) 9>"$directory/.lock" >&2 </dev/null
}

# need_python_packages FOLDER REQUIREMENTS. A virtual environment in the cache.
need_python_packages() {
  need_packages python3 python3-venv
  if cmp -s "$2" "$cache/$1/requirements.txt"; then return; fi
  say "installing $(xargs <"$2") into $cache/$1"
  "${python:-python3}" -m venv "$cache/$1"
  "$cache/$1/bin/pip" install -q --disable-pip-version-check -r "$2" >&2
  cp "$2" "$cache/$1/requirements.txt"
}

# A SageMath that is there, else conda-forge's (5 GB), else Debian's.
need_sage() {
  local conda
  RECKON_SAGE=${RECKON_SAGE:-$(command -v sage || true)}
  conda=$(command -v micromamba || command -v mamba || command -v conda || true)
  if [[ -z $RECKON_SAGE && -n $conda ]]; then
    RECKON_SAGE=$cache/sage/bin/sage
    if [[ ! -e $cache/sage/complete ]]; then
      say "installing SageMath from conda-forge into $cache/sage"
      rm -rf "$cache/sage"
      "$conda" create -y -q -p "$cache/sage" --override-channels -c conda-forge sage=10 >&2
      touch "$cache/sage/complete"
    fi
  elif [[ -z $RECKON_SAGE ]]; then
    on_conflict=--yes need_packages sagemath sagemath-jupyter jupyter-server tachyon nauty libboost1.74-dev # See unpack_boost.
    RECKON_SAGE=/usr/bin/sage
  fi
  export RECKON_SAGE
}

need_wolfram_interpreters() {
  need_python_packages wolfram "$root/tests/requirements-wolfram.txt"
  export RECKON_MATHICS=$cache/wolfram/bin/mathics3 RECKON_WOXI=$cache/wolfram/bin/woxi
}

# The official clients, the conformance suite and the Python tools, in a cache outside the checkout.
need_test_peers() {
  need_python_packages venv "$root/tests/requirements.txt"
  command -v npm >/dev/null || need_packages npm
  if ! cmp -s "$root/tests/package.json" "$cache/node/installed.json"; then
    say "installing the TypeScript clients and the conformance suite into $cache/node"
    mkdir -p "$cache/node"
    cp "$root/tests/package.json" "$cache/node/"
    npm install --prefix "$cache/node" --no-package-lock --no-audit --no-fund --loglevel=error >&2
    cp "$root/tests/package.json" "$cache/node/installed.json"
  fi
  local node_bin=("$cache"/node/node_modules/node-linux-*/bin)
  export RECKON_NODE_MODULES=$cache/node/node_modules PATH=$cache/venv/bin:${node_bin[0]}:$PATH
}
