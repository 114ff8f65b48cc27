#!/bin/sh
# Installs PostgreSQL's server programs, from which the tests start a throwaway
# server, unless they are already there.
set -eu

fail() { printf '%s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

found() {
	for server in postgres /usr/lib/postgresql/*/bin/postgres; do
		if "$server" --version >/dev/null 2>&1; then return 0; fi
	done
	return 1
}

if found; then exit 0; fi

way_out="Install PostgreSQL's server, and put the folder with postgres and initdb on PATH."
have apt-get || fail "The tests need PostgreSQL, which is missing. $way_out"
install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql"

sudo=
if [ "$(id -u)" != 0 ]; then
	have sudo || fail "PostgreSQL is missing, and there is no sudo. As root, run: $install"
	sudo=sudo
fi

echo "PostgreSQL is missing. Installing it${sudo:+ with sudo}: $install" >&2
$sudo sh -c "$install" || fail "The installation failed. $way_out"
found || fail "The package is installed, but its server does not run. $way_out"
