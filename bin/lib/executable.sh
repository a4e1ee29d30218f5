# Makes the one-file executable: launcher.sh, then a tar of a Java runtime and the provider's jars.
# shellcheck shell=bash disable=SC2154

packaging=$root/handwritten/plugin/src/packaging
training_commands=$root/integration/bench/src/main/java/ptahydb/bench/Training.java
executable=$dist/ptah-plugin-ydb
manifest=$dist/providers.json

is_packaged() {
  [[ -x $executable && -s $manifest ]]
}

package_executable() {
  local jar jars=() inputs
  while read -r jar; do
    [[ -z $jar ]] || jars+=("$jar")
  done < <(jars_of handwritten/plugin)
  # The jars are reproducible, so they change only when the provider does.
  inputs=$(fingerprint "${jars[@]}" "$packaging" "$training_commands" "${BASH_SOURCE[0]}" "$JAVA_HOME/release")
  is_current executable "$inputs" && is_packaged && return
  say "Packaging ${executable#"$root"/}..."
  step executable "$inputs" assemble "${jars[@]}"
}

assemble() {
  local tree=$work/payload/tree runtime
  runtime=$(fingerprint "$packaging/modules.txt" "$JAVA_HOME/release")
  is_current runtime "$runtime" || step runtime "$runtime" link_runtime

  rm -rf "$work/payload"
  mkdir -p "$tree/app"
  cp -RL "$work/runtime" "$tree/runtime"
  add_application "$tree/app" "$@"
  train "$tree" 7<"$tree/app"
  seal "$tree" "$work/payload/executable"

  mv -f "$work/payload/executable" "$executable"
  "$executable" manifest >"$work/payload/manifest"
  mv -f "$work/payload/manifest" "$manifest"
  rm -rf "$work/payload"
  # What earlier builds unpacked goes once nothing is likely to be running from it.
  find "$dist" -maxdepth 1 -name '.ptah-plugin-ydb-*' -mmin +10 -exec rm -rf {} +
}

link_runtime() {
  rm -rf "$work/runtime"
  "$JAVA_HOME/bin/jlink" --add-modules "$(paste -sd, "$packaging/modules.txt")" \
    --strip-java-debug-attributes --no-header-files --no-man-pages --output "$work/runtime"
}

# add_application DIRECTORY JAR...: the jars, and provider.jar, which only lists them in order.
add_application() {
  local directory=$1 jar
  shift
  cp "$@" "$packaging/jvm.options" "$directory"
  {
    printf 'Main-Class: ptahydb.plugin.Main\nClass-Path: \n'
    for jar; do printf ' %s \n' "${jar##*/}"; done
  } >"$directory/MANIFEST.MF"
  "$JAVA_HOME/bin/jar" --create --date 2000-01-01T00:00:00Z \
    --manifest "$directory/MANIFEST.MF" --file "$directory/provider.jar"
  rm "$directory/MANIFEST.MF"
  # The cache holds only while the jars keep the time it saw, which tar keeps to the second.
  touch -t 200001020000 "$directory"/*.jar
}

# train TREE: records the provider running the usual commands, and makes its start-up cache from that.
train() {
  local training=$work/payload/training waited=0
  # The path by which launcher.sh will name the jars.
  local jar=/dev/fd/7/provider.jar
  [[ -f $jar ]] || jar=$1/app/provider.jar
  local java=("$1/runtime/bin/java" "@$1/app/jvm.options") provider=(-jar "$jar")
  mkdir "$training"
  echo "$jar" >"$training/jar"
  cp "$packaging/record.sh" "$training"
  "${java[@]}" "-Dptahydb.executable=$training/record.sh" "${provider[@]}" manifest >"$training/manifest"
  tool_command bench "$training/manifest"
  # A provider with a fault must still be packaged, or nobody could look into the fault.
  "${tool[@]}" ptahydb.bench.Training "$root" </dev/null >"$training/log" 2>&1 ||
    say "A command of the training failed, so the start-up cache covers less: $(tail -n 1 "$training/log")"
  while [[ -e $training/recording ]] && ((waited++ < 1200)); do sleep 0.1; done
  [[ -s $training/classes.aotconf ]] || fail "The provider did not record its start-up: see $training/log."
  "${java[@]}" -XX:AOTMode=create "-XX:AOTConfiguration=$training/classes.aotconf" \
    "-XX:AOTCache=$1/app/provider.aot" "${provider[@]}" >"$training/log" 2>&1 ||
    fail "The start-up cache could not be made: see $training/log."
}

# seal TREE OUTPUT: the launcher, told what its payload holds, followed by that payload.
seal() {
  local build files
  build=$(cd "$1" && find . -type f | LC_ALL=C sort | xargs cat | digest)
  files=$(cd "$1" && find -- * -type f | LC_ALL=C sort | paste -sd' ' -)
  chmod -R u+w,go+rX,go-w "$1"
  mv "$1" "${1%/*}/$build"
  sed -e "s|@BUILD@|$build|" -e "s|@FILES@|$files|" \
    -e "s|@HEADER_LINES@|$(($(wc -l <"$packaging/launcher.sh")))|" "$packaging/launcher.sh" >"$2"
  tar -cf - -C "${1%/*}" "$build" | gzip -n >>"$2"
  chmod 755 "$2"
}
