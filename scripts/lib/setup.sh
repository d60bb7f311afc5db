# shellcheck shell=bash
# Checks for, and installs, what the scripts need. Written for bash 3.2, which macOS ships.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

step() {
  say "$*"
  "$@"
}

target_folder() { (cd "$root" && cd "${CARGO_TARGET_DIR:-target}" && pwd); }

has() { command -v "$1" >/dev/null; }

# at_least HAVE WANT compares two dotted versions.
at_least() { [[ $(printf '%s\n' "$1" "$2" | sort -V | head -n 1) == "$2" ]]; }

need_rust() {
  local want have
  want=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
  has cargo || die "Rust $want or newer is needed. Install it from https://rustup.rs and run this again."
  have=$(rustc --version | cut -d ' ' -f 2)
  at_least "$have" "$want" || die "Rust $want or newer is needed, and this is $have. Run: rustup update"
  # On Windows, Rust finds Visual Studio's linker by itself.
  [[ $OSTYPE == msys || $OSTYPE == cygwin ]] || need_packages build-essential
}

# need_component COMPONENT CARGO_COMMAND
need_component() {
  cargo "$2" --version >/dev/null 2>&1 && return
  has rustup || die "$1 is needed. Install it the way you installed Rust."
  say "Installing $1 with rustup"
  rustup component add "$1"
}

need_node() {
  local want=20.19 have
  { has node && has npm; } || die "Node.js $want or newer, with npm, is needed. Install it from https://nodejs.org."
  have=$(node --version)
  at_least "${have#v}" "$want" || die "Node.js $want or newer is needed, and this is $have. See https://nodejs.org."
}

need_desktop_build() {
  need_rust
  need_node
  if [[ $(uname) == Linux ]]; then
    need_packages pkg-config libwebkit2gtk-4.1-dev librsvg2-dev libxdo-dev
  fi
}

# Takes Debian's package names. Installs the missing ones through apt, or lists them where there is no apt.
need_packages() {
  if has apt-get && has dpkg-query; then
    install_with_apt "$@"
    return
  fi
  local package what missing=
  for package; do
    what=$(probe "$package") || missing+=$'\n'"  $what (Debian calls it $package)"
  done
  [[ -z $missing ]] || die "install these with your system's package manager, then run this again:$missing"
}

install_with_apt() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    has sudo || die "there is no sudo. As root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "Installing with apt: ${missing[*]}"
  # One stale third-party source fails the update, yet the install may still work.
  "${apt[@]}" update || say "apt-get update failed; trying the lists that are here"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# Prints what a Debian package provides, and fails if this system does not have that.
probe() {
  case $1 in
    build-essential) echo "a C compiler and linker" && has cc ;;
    libwebkit2gtk-4.1-dev) echo "WebKitGTK 4.1, with headers" && pkg-config --exists webkit2gtk-4.1 ;;
    librsvg2-dev) echo "librsvg, with headers" && pkg-config --exists librsvg-2.0 ;;
    libxdo-dev) echo "libxdo, with headers" && cc -E - <<<'#include <xdo.h>' >/dev/null ;;
    python3-venv) echo "Python 3.11 or newer, with venv" && python3 -c 'import ensurepip, venv' ;;
    bubblewrap) echo "bwrap" && has bwrap ;;
    webkit2gtk-driver) echo "WebKitWebDriver" && has WebKitWebDriver ;;
    xvfb) echo "Xvfb and xvfb-run" && has xvfb-run ;;
    dbus | dbus-x11) echo "D-Bus, with dbus-run-session" && has dbus-run-session ;;
    gnome-keyring) echo "gnome-keyring-daemon" && has gnome-keyring-daemon ;;
    fonts-noto-cjk) echo "a font with Korean glyphs" && [[ -n $(fc-list :lang=ko) ]] ;;
    llvm) echo "llvm-rc" && has llvm-rc ;;
    wine | wine64) echo "64-bit Wine" && has wine ;;
    gcc-mingw-w64-x86-64-win32) echo "MinGW-w64's gcc" && has x86_64-w64-mingw32-gcc ;;
    time) echo "GNU time" && [[ -x /usr/bin/time ]] ;;
    *) echo "$1" && has "$1" ;;
  esac 2>/dev/null
}
