#!/bin/sh
# The YDB provider for Ptah. This header is followed by a gzipped tar of the provider and its Java
# runtime, which the first start unpacks. Ptah starts it with no PATH, HOME or locale.
build=@BUILD@
files='@FILES@'
header_lines=@HEADER_LINES@

case $0 in
  /*) self=$0 ;;
  *) self=$PWD/$0 ;;
esac

refuse() {
  printf '  %s\n' "$*"
  exit 1
}

# Prints the current directory or those above it, if another user could swap what they hold.
# In a sticky directory, such as /tmp, only an entry's owner can.
exposed_parents() {
  set -- /
  above=$PWD
  while [ -n "${above#/}" ]; do
    set -- "$above" "$@"
    above=${above%/*}
  done
  find "$@" -prune \( ! -user 0 ! -user "$uid" -o \( -perm -020 -o -perm -002 \) ! -perm -1000 \) -print
}

exposed_contents() {
  find "$1" -name 'unpacking*' -prune -o \
    \( ! -user 0 ! -user "$uid" -o -perm -020 -o -perm -002 \) -print 2>/dev/null
}

# Every file is looked for, because cleaners of temporary directories remove them one by one.
is_unpacked() {
  for file in $files; do
    [ -f "$file" ] || return 1
  done
}

# Each file arrives whole by a rename, so any number of starts may do this at once.
unpack() {
  staging=$(mktemp -d unpacking.XXXXXX) || return 1
  trap 'rm -rf "$staging"' EXIT
  tail -n "+$((header_lines + 1))" "$self" | tar -xzof - -C "$staging" || return 1
  # One mv for each directory, since a process for each file would take a tenth of a second.
  set --
  for file in $files ''; do
    if [ $# -gt 0 ] && [ "${file%/*}" != "$directory" ]; then
      mkdir -p "$directory" && mv -f "$@" "$directory/" || return 1
      set --
    fi
    directory=${file%/*}
    set -- "$@" "$staging/$build/$file"
  done
}

# Parallel first starts wait for one of them, to stay within Ptah's ten seconds.
unpack_once() {
  if ! ln -s "$$" unpacking.pid 2>/dev/null; then
    tenths=0
    while [ $((tenths += 1)) -le 60 ] && kill -0 "$(readlink unpacking.pid)" 2>/dev/null; do
      sleep 0.1
    done
  fi
  is_unpacked || unpack
  set -- $?
  rm -f unpacking.pid
  return "$1"
}

# Prints the directory $2 under $1, once it holds the files and only this user or root can change it.
# If it fails, it prints why.
prepare() (
  cd -P -- "$1" 2>/dev/null || refuse "$1: no such directory"
  case $PWD in *:*) refuse "$1: Java cannot run from a path with a colon" ;; esac
  exposed=$(exposed_parents) || refuse "$1: cannot check who may write there"
  [ -z "$exposed" ] || refuse "$1: another user can write to $(echo "$exposed" | head -n 1)"
  [ -d "$2" ] || mkdir "$2" 2>/dev/null || [ -d "$2" ] || refuse "$1: cannot write there"
  [ -z "$(exposed_contents "$2")" ] || refuse "$1: another user can write to $2"
  cd "./$2" || exit 1
  is_unpacked || unpack_once || refuse "$1: cannot unpack there"
  [ -x runtime/bin/java ] || refuse "$1: its file system runs no programs"
  printf '%s' "$PWD"
)

# A subshell, so that the provider and its children inherit none of these settings.
locate() (
  export PATH="/usr/bin:/bin${PATH:+:$PATH}"
  set -f
  umask 022
  uid=$(id -u) || exit 1
  if [ -n "${PTAH_YDB_CACHE_DIR:-}" ]; then
    prepare "$PTAH_YDB_CACHE_DIR" "ptah-plugin-ydb-$build-$uid"
  elif beside=$(prepare "${self%/*}/" ".ptah-plugin-ydb-$build"); then
    printf '%s' "$beside"
  else
    prepare "${TMPDIR:-/tmp}" "ptah-plugin-ydb-$build-$uid" || refuse "${beside#  }"
  fi
)

# Ptah discards a provider's standard error.
[ -z "${PTAH_YDB_LOG:-}" ] || exec 2>>"$PTAH_YDB_LOG"

# Ctrl-C reaches the whole process group, and the host needs its provider to clean up afterwards.
# The JVM leaves a signal ignored if it starts that way.
[ $# -gt 0 ] || trap '' INT

if ! home=$(locate); then
  printf '%s\n' 'ptah-plugin-ydb: found no safe place to unpack itself.' "$home" \
    'Set PTAH_YDB_CACHE_DIR to a directory that only this user can write.' >&2
  exit 1
fi

# Without a locale the JVM cannot read a path outside ASCII.
export LC_ALL=C.UTF-8
# The cache remembers where the jars were when it was made, and looks there once for each class
# until it finds them. This path is the same on every Linux machine.
app=$home/app
exec 7<"$app"
[ ! -f /dev/fd/7/provider.jar ] || app=/dev/fd/7
exec "$home/runtime/bin/java" "@$home/app/jvm.options" "-XX:AOTCache=$home/app/provider.aot" \
  "-Dptahydb.executable=$self" -jar "$app/provider.jar" "$@"
