# Rust, Node and npm packages. Those that the computer has are used if they are new enough, and never replaced.

need_rust() {
  local minimum
  minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  need_compiler
  PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  at_least "$(rustc --version 2>/dev/null | cut -d ' ' -f 2)" "$minimum" && return
  step "Installing Rust $minimum"
  if ! has rustup; then
    has curl || install_packages curl ca-certificates
    curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain none
  fi
  rustup toolchain install "$minimum" --profile minimal --component clippy,rustfmt
  export RUSTUP_TOOLCHAIN=$minimum
  PATH=$(dirname "$(rustup which cargo)"):$PATH
}

# need_node [MINIMUM]
need_node() {
  has npm || install_packages "$(on_mac && echo node || echo npm)"
  at_least "$(node -p process.versions.node)" "${1:-20.19}" && return
  if [ ! -x "$TOOLS/node/node_modules/node/bin/node" ]; then
    step "Installing Node 22 into .tools"
    npm install --prefix "$TOOLS/node" --no-audit --no-fund --ignore-scripts "node@npm:$(node_package)@22"
  fi
  PATH=$TOOLS/node/node_modules/node/bin:$PATH
}

# The npm package that holds Node's binary for this computer.
node_package() {
  node -p '`node-${process.platform}-${process.arch}`.replace("darwin-arm64", "bin-darwin-arm64")'
}

# need_npm_packages FOLDER...
need_npm_packages() {
  local folder
  for folder in "$@"; do
    cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed-lock" && continue
    step "Installing the npm packages of $folder"
    (cd "$folder" && npm ci --no-audit --no-fund && cp package-lock.json node_modules/.installed-lock)
  done
}
