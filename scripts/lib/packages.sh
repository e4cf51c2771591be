# System packages. A need is written PROBE=DEBIAN_PACKAGE, where the probe is a program or a pkg-config name.

need_packages() {
  local need missing=()
  for need in "$@"; do
    has "${need%=*}" || pkg-config --exists "${need%=*}" 2>/dev/null || missing+=("${need#*=}")
  done
  [ ${#missing[@]} -eq 0 ] || install_packages "${missing[@]}"
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
  step "Installing $*"
  if on_mac && has brew; then
    brew install "$@"
  elif has apt-get; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
  else
    fail "Install these with your system's package manager (the names are Debian's), then run this again: $*"
  fi
}

need_compiler() {
  if ! on_mac; then
    need_packages cc=build-essential pkg-config=pkg-config
  elif ! xcode-select -p >/dev/null 2>&1; then
    xcode-select --install
    fail "Finish installing the Xcode command line tools, then run this again."
  fi
}

need_desktop_libraries() {
  on_mac || need_packages webkit2gtk-4.1=libwebkit2gtk-4.1-dev gtk+-3.0=libgtk-3-dev dbus-1=libdbus-1-dev \
    ayatana-appindicator3-0.1=libayatana-appindicator3-dev librsvg-2.0=librsvg2-dev
}

# The desktop that the tray app is tested and measured on.
need_virtual_desktop() {
  need_packages Xvfb=xvfb dbus-daemon=dbus busctl=systemd openbox=openbox trayer=trayer dunst=dunst \
    xdotool=xdotool WebKitWebDriver=webkit2gtk-driver ps=procps
}

need_confinement() {
  on_mac || need_packages bwrap=bubblewrap xdg-dbus-proxy=xdg-dbus-proxy
}

# What the tests of confinement and of the installer build their stand-in servers from.
need_test_servers() {
  on_mac && return
  # Installing the package would otherwise switch on the computer's own SSH service.
  has sshd || { as_root mkdir -p /etc/ssh && as_root touch /etc/ssh/sshd_not_to_be_run; }
  need_packages git=git ssh=openssh-client sshd=openssh-server dbus-test-tool=dbus-tests zip=zip sqlite3=sqlite3 \
    gnome-keyring-daemon=gnome-keyring secret-tool=libsecret-tools nsenter=util-linux ip=iproute2 gh=gh
  # Started by root, sshd insists on this folder, which only its system service makes.
  [ "$(id -u)" != 0 ] || mkdir -p /run/sshd
}

need_chromium() {
  if [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome; then
    return
  elif grep -qsx ID=debian /etc/os-release; then
    install_packages chromium
  else
    npx playwright install --with-deps chromium
  fi
}
