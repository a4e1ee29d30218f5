#!/bin/sh
# A stand-in for the docker command. It records each call beside itself, and its container is a
# sandbox: a process of its own, or the one whose port the file "port" holds.
# A file named "fail-COMMAND" fails that command, and "endpoint" says where the daemon runs.
PATH=/usr/bin:/bin
cd "${0%/*}" || exit 1
echo "$*" >>calls
[ ! -e "fail-$1" ] || exit 1
case $1 in
  context) cat endpoint ;;
  info) echo 28.0.0 ;;
  run)
    touch running
    [ -e port ] && exit
    "$STAND_IN_JAVA" @sandbox.options >announced 2>/dev/null </dev/null &
    echo $! >pid
    until grep -q ready announced; do
      kill -0 $! || exit 1
      sleep 0.1
    done
    ;;
  port)
    [ -e running ] || exit 1
    if [ -e port ]; then echo "127.0.0.1:$(cat port)"; else sed 's|.*ydb://||; s|/.*||' announced; fi
    ;;
  ps) [ ! -e running ] || echo 0123456789ab ;;
  rm)
    [ ! -e pid ] || kill "$(cat pid)"
    rm -f pid
    rm running
    ;;
  *) exit 1 ;;
esac
