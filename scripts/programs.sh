# Sourced from the repository's root by the scripts that start servers. Sets the PATH.

find_postgresql() { for folder in /usr/lib/postgresql/*/bin; do PATH="$PATH:$folder"; done; }

PATH="$PWD/.venv/bin:$PATH:/usr/sbin:$PWD/.venv/tools/bin"
find_postgresql

# Each argument is PROGRAM:DEBIAN-PACKAGE. Installs what is missing, or says how to and exits.
need_programs() {
  local missing=() each sudo=
  for each in "$@"; do command -v "${each%:*}" >/dev/null || missing+=("${each#*:}"); done
  [ ${#missing[@]} -gt 0 ] || return 0

  [ "$(id -u)" = 0 ] || sudo="sudo -n"
  if command -v apt-get >/dev/null && $sudo true 2>/dev/null; then
    $sudo apt-get update -qq >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    find_postgresql
  else
    cat >&2 <<MESSAGE
The tests need: ${missing[*]}. Install them, then run this again.
  Debian, Ubuntu:  sudo apt-get install ${missing[*]}
  Fedora:          sudo dnf install postgresql-server pgbouncer redis npm chromium
  macOS:           brew install postgresql pgbouncer redis node chromium
MESSAGE
    exit 1
  fi
}
