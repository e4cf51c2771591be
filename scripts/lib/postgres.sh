# Starts a throwaway PostgreSQL on loopback, names it in NUDGE_TEST_POSTGRES, and removes it when the script ends.

start_postgres() {
  [ -z "${NUDGE_TEST_POSTGRES:-}" ] || return 0
  find_postgres || { install_packages "$(on_mac && echo postgresql@17 || echo postgresql)" && find_postgres; }
  local port password
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close() })')
  password=$(node -p 'crypto.randomUUID()')
  POSTGRES_FOLDER=$(mktemp -d /tmp/nudge-postgres-XXXXXX)
  trap stop_postgres EXIT
  echo "$password" >"$POSTGRES_FOLDER/password"
  [ "$(id -u)" != 0 ] || chown -R nobody "$POSTGRES_FOLDER"
  run_postgres initdb -D data -U nudge --pwfile password --auth scram-sha-256 -E UTF8 --no-locale --no-sync
  run_postgres pg_ctl -D data -l log -o "-h 127.0.0.1 -p $port -k $POSTGRES_FOLDER -F" start
  export NUDGE_TEST_POSTGRES=postgres://nudge:$password@127.0.0.1:$port/postgres
}

stop_postgres() {
  [ ! -f "$POSTGRES_FOLDER/data/postmaster.pid" ] || run_postgres pg_ctl -D data -m immediate stop
  rm -rf "$POSTGRES_FOLDER"
}

# Debian and Homebrew keep the server's programs off the PATH.
find_postgres() {
  local initdb
  for initdb in "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb {/opt/homebrew,/usr/local}/opt/postgresql*/bin/initdb; do
    [ -x "$initdb" ] && POSTGRES_BIN=$(dirname "$initdb") && return
  done
  return 1
}

# PostgreSQL refuses to run as root.
run_postgres() {
  local command=("$POSTGRES_BIN/$1" "${@:2}")
  [ "$(id -u)" != 0 ] || command=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups "${command[@]}")
  (cd "$POSTGRES_FOLDER" && "${command[@]}" >/dev/null)
}
