# What the scripts in bin/ share: the JDK, Maven, and knowing when neither has work to do.
# shellcheck shell=bash disable=SC2034

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
dist=$root/dist
work=$dist/.work
tools=(oracle/workbench oracle/recorder integration/sandbox integration/bench)
# shellcheck source=bin/lib/executable.sh
source "$root/bin/lib/executable.sh"

say() {
  printf '%s\n' "$*" >&2
}

fail() {
  say "$*"
  exit 1
}

is_jdk_25() {
  [[ -x $1/bin/javac && -x $1/bin/jlink ]] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

# Sets JAVA_HOME to a JDK 25, whatever the default java is.
use_jdk_25() {
  local on_path home
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" \
    {/usr/lib/jvm,/usr/lib64/jvm,/usr/java,/opt/java,/opt,"${HOME:-}"/{.sdkman/candidates/java,.jdks}}/* \
    {,"${HOME:-}"}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if is_jdk_25 "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done
  fail "No JDK 25 found: install one (https://adoptium.net, or 'sdk install java 25-tem') or set JAVA_HOME to it."
}

maven() {
  command -v mvn >/dev/null || fail "No Maven found: install version 3.8 or later (https://maven.apache.org)."
  local options='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED'
  (cd "$root" && MAVEN_OPTS="$options -Djansi.noreset=true ${MAVEN_OPTS:-}" mvn --batch-mode --no-transfer-progress "$@" </dev/null)
}

# locked NAME COMMAND...: runs the command while no other script holds that lock.
locked() {
  mkdir -p "$work"
  (
    if command -v flock >/dev/null; then
      flock -n 9 || { say "Waiting for another $1 in this checkout..." && flock 9; }
    else
      perl -e 'open my $lock, ">&=", 9 or die $!; flock $lock, 2 or die $!'
    fi
    "${@:2}" 9>&-
  ) 9>"$work/$1.lock"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi
}

digest() {
  sha256 - | cut -c1-16
}

# fingerprint PATH...: changes with the name or content of any file there, tests and output aside.
fingerprint() {
  find "$@" \( -name target -o -path '*/src/test' \) -prune -o -type f -exec cksum {} + |
    LC_ALL=C sort | digest
}

# The checkout's path counts, because the manifest and the class paths are absolute.
sources_fingerprint() (
  cd "$root" || exit
  echo "$root $JAVA_HOME $(fingerprint pom.xml .mvn bin/lib spec proto codegen generated handwritten \
    "${tools[@]}" "$JAVA_HOME/release")"
)

# is_current STAMP VALUE: whether the step of that name last finished on the same inputs.
is_current() {
  [[ -f $work/$1.stamp && $(<"$work/$1.stamp") == "$2" ]]
}

# step STAMP VALUE COMMAND...: runs the command and stamps it. A failed or killed one leaves no stamp.
step() {
  rm -f "$work/$1.stamp"
  "${@:3}"
  printf '%s' "$2" >"$work/$1.stamp"
}

# Error Prone reads only what javac compiles, so classes that a quick build left must go.
# Those of proto are all generated, and exempt. Only a target beside a pom.xml is Maven's.
discard_earlier_results() {
  local pom
  for pom in "$root"/{,*/,*/*/}pom.xml; do
    [[ ! -f $pom || $pom == "$root/proto/pom.xml" ]] || rm -rf "${pom%/*}/target"
  done
}

# Prints the jar of a module and those it runs with, one a line.
jars_of() {
  echo "$root/$1/target/${1##*/}-0.jar"
  tr ':' '\n' <"$root/$1/target/classpath.txt"
  echo
}

# Copies a tool's own jars by rename, so that a later build does not change them under a running one.
stage_tool() {
  local directory=$work/${1##*/} jar path=
  mkdir -p "$directory"
  while read -r jar; do
    if [[ $jar == "$root"/*/target/* ]]; then
      cp "$jar" "$directory/incoming" && mv -f "$directory/incoming" "$directory/${jar##*/}"
      jar=$directory/${jar##*/}
    fi
    path+=${jar:+$jar:}
  done < <(jars_of "$1")
  printf '%s' "${path%:}" >"$directory/incoming" && mv -f "$directory/incoming" "$directory/classpath"
}

# tool_command MODULE MANIFEST: sets the array "tool" to the Java command that a tool's main class follows.
tool_command() {
  tool=("$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
    --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED
    "-Dworkbench.providers=$2" "-Dworkbench.sandbox.classpath=$(<"$work/sandbox/classpath")"
    -cp "$(<"$work/$1/classpath")")
}

# build MAVEN_ARGUMENT...: compiles, then packages the executable if what goes into it changed.
build() {
  maven "$@" >&2
  local module
  for module in "${tools[@]}"; do stage_tool "$module"; done
  package_executable
}

is_built() {
  is_current build "$1" && is_packaged
}

build_if_still_needed() {
  local sources
  sources=$(sources_fingerprint)
  is_built "$sources" && return
  say "Compiling (the first time also downloads the dependencies)..."
  step build "$sources" build --quiet -Dquick -Dmaven.test.skip --projects '!integration/tests' package
}

# Brings dist/ up to date. When it is, this takes no lock and starts no Maven.
build_if_needed() {
  is_built "$(sources_fingerprint)" || locked build build_if_still_needed
}
