#!/bin/sh
# Stands for the executable while bin/package records which classes a command uses.
# The JVM writes its record as it exits, which can outlast the two seconds a host waits. So it runs
# under a second shell, and the host's kill ends only this one.
here=${0%/*}
: >"$here/recording"
read -r jar <"$here/jar"
# shellcheck disable=SC2016
LC_ALL=C.UTF-8 /bin/sh -c '
  PTAH_PROVIDER_PARENT_PID=$$ "$1/runtime/bin/java" "@$1/app/jvm.options" \
    -XX:AOTMode=record "-XX:AOTConfiguration=$0/classes.aotconf" -jar "$2"
  /bin/rm "$0/recording"
' "$here" "$here/../tree" "$jar" 7<"$here/../tree/app" &
wait
