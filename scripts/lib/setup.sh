# Sourced first by every script: goes to the repository's root and defines the need_* steps,
# each of which installs something only if it is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
TOOLS=$PWD/.tools
PATH=$PATH:/usr/sbin:/sbin

step() { printf '\n==> %s\n' "$*" >&2; }
fail() { printf '%s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
on_mac() { [ "$(uname)" = Darwin ]; }
# at_least VERSION MINIMUM
at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

source scripts/lib/packages.sh
source scripts/lib/toolchains.sh
