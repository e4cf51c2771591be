//! The well-known paths that the policy speaks of. One that ends in `/` is made if missing.

#[rustfmt::skip]
pub const SECRETS: &[&str] = &[
    // Keys and publishing credentials.
    "~/.ssh", "~/.gnupg/private-keys-v1.d", "~/.cargo/credentials", "~/.cargo/credentials.toml", "~/.pypirc",
    "~/.gem/credentials", "~/.pgpass",
    // Clouds.
    "~/.aws", "~/.azure", "~/.config/gcloud", "~/.kube", "~/.docker", "~/.oci", "~/.config/doctl", "~/.config/rclone",
    "~/.terraform.d/credentials.tfrc.json", "~/.vault-token",
    // Password stores.
    "~/.local/share/keyrings", "~/.local/share/kwalletd", "~/.password-store", "~/.config/1Password", "~/.config/op",
    "~/.config/Bitwarden", "~/.pki",
    // Browsers and mail.
    "~/.mozilla", "~/.config/mozilla", "~/.thunderbird", "~/.config/google-chrome", "~/.config/chromium",
    "~/.config/BraveSoftware", "~/.config/microsoft-edge", "~/.config/vivaldi", "~/.config/opera", "~/.var/app",
    "~/snap/firefox", "~/snap/chromium", "~/Library/Safari", "~/Library/Cookies", "~/Library/Mail",
    "~/Library/Messages", "~/Library/Containers/com.apple.Safari", "~/Library/Application Support/Google/Chrome",
    "~/Library/Application Support/Firefox", "~/Library/Application Support/BraveSoftware",
    "~/Library/Application Support/Microsoft Edge", "~/Library/Application Support/Arc",
    // Nudge's own windows, where the system decides the place.
    "~/Library/WebKit/com.nudge.desktop",
    // Shell history holds whatever was once pasted.
    "~/.bash_history", "~/.zsh_history", "~/.local/share/fish/fish_history",
    // The desktop session, and services that would run anything for the agent.
    "~/.Xauthority", "$XDG_RUNTIME_DIR", "/run/user", "/run/dbus", "/run/systemd/private", "/run/docker.sock",
    "/run/containerd", "/run/podman", "/run/libvirt", "/run/snapd.socket", "/var/snap/lxd/common/lxd/unix.socket",
];

/// Hidden, unless pushing is allowed.
pub const GIT_CREDENTIALS: &[&str] =
    &["~/.git-credentials", "~/.config/git/credentials", "~/.netrc", "~/.config/gh", "~/.config/glab-cli"];

/// The same; these are sockets, or need lock files.
pub const SIGNING: &[&str] =
    &["$SSH_AUTH_SOCK", "~/.gnupg", "$XDG_RUNTIME_DIR/gnupg", "~/.cache/git/credential", "~/.git-credential-cache"];

/// Caches and downloads only: never a folder that is on the PATH.
#[rustfmt::skip]
pub const PACKAGE_CACHES: &[&str] = &[
    "~/.npm/", "$npm_config_cache", "~/.cache/node", "~/.cache/node-gyp", "~/.cache/yarn", "~/.yarn/berry",
    "~/.cache/pnpm", "~/.local/share/pnpm/store", "~/.bun/install/cache", "~/.cache/deno", "~/.cache/pip/",
    "~/.cache/uv/", "~/.cache/pypoetry", "~/.cache/go-build", "~/go/pkg", "~/.m2/repository", "~/.gradle/caches",
    "~/.nuget/packages", "~/.cache/composer", "$CARGO_HOME/registry/", "$CARGO_HOME/git/", "~/Library/Caches/pip",
    "~/Library/Caches/Yarn", "~/Library/Caches/go-build", "~/Library/pnpm/store",
];

/// What a guest's turn may read in the home folder, besides the folders on the PATH.
#[rustfmt::skip]
pub const TOOLCHAINS: &[&str] = &[
    "~/.nvm", "~/.volta", "~/.bun", "~/.deno", "~/.local/share/fnm", "~/.local/share/mise", "~/.asdf", "~/.pyenv",
    "~/.local/share/uv", "~/.local/lib", "~/.rbenv", "~/.rustup", "~/.cargo", "~/.sdkman", "~/.dotnet", "~/go",
    "~/.gitconfig", "~/.config/git/config", "~/.config/git/ignore",
];
