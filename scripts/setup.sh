# shellcheck shell=sh
# Sourced by the other scripts. It sets $root, writes nothing to standard output and leaves the directory alone.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
environment="$root/.venv"

say() {
    echo "$*" >&2
}

# set_up [UV SYNC OPTION...]: brings $environment up to date, and puts its programs first on PATH.
set_up() {
    find_uv
    # Some machines set this, and then every start would compile the whole checkout again.
    unset PYTHONDONTWRITEBYTECODE
    # Without this, uv would reuse a build whose files have been cleaned away.
    [ -f "$root/src/goodfellow/assets/page/index.html" ] || set -- "$@" --reinstall-package goodfellow
    # Asked to compile, uv visits every file even when nothing has changed, so it is asked only when something has.
    if ! sync_environment --check "$@" 2>/dev/null; then
        say "Setting Goodfellow up. The first time, this takes a few minutes."
        sync_environment --compile-bytecode "$@"
    fi
    PATH="$environment/bin:$(dirname -- "$uv"):$PATH"
}

sync_environment() {
    UV_PROJECT_ENVIRONMENT="$environment" VIRTUAL_ENV="$environment" \
        "$uv" sync --project "$root" --inexact --quiet "$@" >&2 </dev/null
}

# for_crewai set_up|sync_environment [UV SYNC OPTION...]: CrewAI's pins conflict with ours, so it lives apart.
for_crewai() {
    environment="$root/.venv-crewai"
    "$@" --no-default-groups --extra crewai --python '>=3.11,<3.14'
}

find_uv() {
    for uv in "$root/.tools/bin/uv" "$(command -v uv)"; do
        case $("$uv" --version 2>/dev/null) in
            "uv 0."[0-8].*) ;; # too old for pyproject.toml
            "uv "*) return 0 ;;
        esac
    done
    uv="$root/.tools/bin/uv"
    for python in python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            say "Installing uv in $root/.tools"
            "$python" "$root/scripts/install_uv.py" "$root/.tools" >&2 </dev/null
            return
        fi
    done
    say "Goodfellow needs Python 3.11 or newer, or uv: install either and try again."
    exit 1
}

# apt_install PACKAGE...: fails where there is no apt, or no right to use it without a password.
apt_install() {
    command -v apt-get >/dev/null || return 1
    as_root=
    if [ "$(id -u)" != 0 ]; then
        sudo -n true 2>/dev/null || return 1
        as_root="sudo -n"
    fi
    say "Installing $*"
    # One unreachable source fails the update, though the others may well have what is needed.
    $as_root apt-get update -qq >&2 || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null </dev/null
}

# conda_install PROGRAM: from conda-forge, into a folder of its own that is put on PATH.
conda_install() {
    folder="$root/.tools/$1"
    [ -x "$folder/bin/$1" ] || micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$1" >&2 ||
        say "Could not install $1 with micromamba, so checks that need it may be skipped."
    PATH="$PATH:$folder/bin"
}

# install_browser [PACKAGE...]: Chromium and a Korean font if they are missing, with these packages. Call after set_up.
install_browser() {
    python -c 'from goodfellow.core.chromium import find_chromium
from goodfellow.core.settings import Settings
find_chromium(Settings().chromium)' 2>/dev/null || set -- "$@" chromium
    if [ "$(uname)" = Linux ] && [ -z "$(fc-list :lang=ko 2>/dev/null)" ]; then
        set -- "$@" fontconfig fonts-noto-cjk
    fi
    [ $# -eq 0 ] || apt_install "$@" || say "Could not install $*, so whatever needs them is skipped or fails."
}

# Call after set_up. Whatever cannot be installed is left for the tests to name as they skip.
install_test_programs() {
    set --
    command -v adb >/dev/null || set -- "$@" adb
    command -v shellcheck >/dev/null || set -- "$@" shellcheck
    command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || set -- "$@" postgresql
    install_browser "$@"

    # Debian's builds of these two are too old.
    rclone serve --help 2>/dev/null | grep -q ' s3 ' || conda_install rclone
    docker compose version >/dev/null 2>&1 || conda_install docker-compose
}
