# The files of a release. Reads version, release (its directory) and staging (an empty one).
# shellcheck shell=bash disable=SC2154

name=ptah-plugin-ydb

provider_fact() {
  sed -n "s/^$1: \"\{0,1\}\([^\"]*\)\"\{0,1\}\$/\1/p" "$root/spec/provider.yaml"
}

# Sets "built" to a checkout that is packaged at this version. The version is compiled in, so one
# that is not the spec's is built in a copy.
package_version() {
  use_jdk_25
  built=$root
  if [[ $version != "$(provider_fact version)" ]]; then
    built=$staging/checkout
    mkdir "$built"
    tar -cf - -C "$root" --exclude ./dist --exclude ./.git --exclude target . | tar -xf - -C "$built"
    sed "s/^version: .*/version: $version/" "$root/spec/provider.yaml" >"$built/spec/provider.yaml"
  fi
  "$built/bin/package" >/dev/null
  mkdir -p "$release" "$staging/archive"
  cp "$root"/{README.md,LICENSE,NOTICE} "$staging/archive"
}

add_own_archive() {
  local os arch archive
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=darwin ;;
    *) fail "An archive is built on Linux or macOS, and this is $(uname -s)." ;;
  esac
  case $(uname -m) in
    x86_64) arch=amd64 ;;
    aarch64 | arm64) arch=arm64 ;;
    *) fail "An archive is built on amd64 or arm64, and this is $(uname -m)." ;;
  esac
  package_version
  archive=${name}_${version}_${os}_$arch.tar.gz
  cp "$built/dist/$name" "$staging/archive"
  # The executable is compressed already. macOS would add entries for extended attributes.
  COPYFILE_DISABLE=1 tar -cf - -C "$staging/archive" "$name" README.md LICENSE NOTICE |
    gzip -n -1 >"$staging/$archive"
  publish "$archive" "$JAVA_HOME"
}

# add_windows_archive ARCH RUNTIME: the launcher, followed by a zip of the runtime and the jars.
add_windows_archive() {
  local archive=${name}_${version}_windows_$1.zip tree=$staging/tree jars
  [[ -f $2/bin/java.exe && -f $2/release ]] || fail "$2 is not a Java runtime for Windows."
  command -v go >/dev/null || fail "The Windows launcher is built with Go: install it (https://go.dev)."
  package_version
  mkdir -p "$tree/app"
  cp -RL "$2" "$tree/runtime"
  IFS=$'\n' read -d '' -ra jars < <(root=$built jars_of handwritten/plugin) || true
  add_application "$tree/app" "${jars[@]}"
  "$JAVA_HOME/bin/jar" --create --no-manifest --file "$staging/payload.zip" -C "$tree" .
  (cd "$packaging/windows" && GOOS=windows GOARCH=$1 CGO_ENABLED=0 go build -trimpath -buildvcs=false \
    -ldflags "-s -w -X main.build=$(digest <"$staging/payload.zip")" -o "$staging/launcher.exe" .)
  cat "$staging/launcher.exe" "$staging/payload.zip" >"$staging/archive/$name.exe"
  "$JAVA_HOME/bin/jar" --create --no-manifest --file "$staging/$archive" -C "$staging/archive" .
  publish "$archive" "$2"
}

# publish ARCHIVE RUNTIME: moves a finished archive into the release, with its bill of materials.
publish() {
  bill_of_materials "$2" >"$release/$1.cdx.json"
  mv -f "$staging/$1" "$release/$1"
}

# CycloneDX: the Java runtime and every library in the executable.
bill_of_materials() {
  local jars jar path repository
  jars=$(root=$built jars_of handwritten/plugin)
  # A jar's path below Maven's repository spells its coordinates. Every module uses JSpecify.
  repository=$(sed -n 's|/org/jspecify/.*||p' <<<"$jars")
  cat <<JSON
{
  "bomFormat": "CycloneDX",
  "specVersion": "1.6",
  "version": 1,
  "metadata": {
    "component": {"type": "application", "name": "$name", "version": "$version", "licenses": [{"license": {"id": "Apache-2.0"}}]}
  },
  "components": [
JSON
  while read -r jar; do
    path=${jar#"$repository"/}
    [[ $path != "$jar" && $path =~ ^(.+)/([^/]+)/([^/]+)/[^/]+$ ]] || continue
    set -- "$1" "${BASH_REMATCH[1]//\//.}" "${BASH_REMATCH[2]}" "${BASH_REMATCH[3]}"
    printf '    {"type": "library", "group": "%s", "name": "%s", "version": "%s", ' "$2" "$3" "$4"
    printf '"purl": "pkg:maven/%s/%s@%s", ' "$2" "$3" "$4"
    printf '"hashes": [{"alg": "SHA-256", "content": "%s"}]},\n' "$(sha256 <"$jar" | cut -c1-64)"
  done <<<"$jars"
  printf '    {"type": "platform", "name": "openjdk", "version": "%s"}\n  ]\n}\n' \
    "$(sed -n 's/^JAVA_VERSION="\([^"]*\)".*/\1/p' "$1/release")"
}

# The two documents and the checksums, over the archives that are there and no others.
write_index() {
  local archive platform program artifacts='' contract
  for archive in "$release/${name}_$version"_*.{tar.gz,zip}; do
    [[ -f $archive ]] || continue
    platform=${archive##*"${name}_$version"_} && platform=${platform%%.*}
    program=$name && [[ $archive != *.zip ]] || program=$name.exe
    artifacts+=$(printf ',\n    {"os": "%s", "arch": "%s", "archive": "%s", "executable": "%s"}' \
      "${platform%_*}" "${platform#*_}" "${archive##*/}" "$program")
  done
  [[ -n $artifacts ]] || fail "$release holds no archive."
  contract=$(provider_fact min_contract)
  cat >"$release/ptah-provider.json" <<JSON
{
  "schema": 1,
  "provider_id": "$(provider_fact id)",
  "version": "$version",
  "min_contract": {"major": ${contract%.*}, "minor": ${contract#*.}},
  "engines": ["$(provider_fact engine)"],
  "artifacts": [${artifacts#,}
  ]
}
JSON
  cp "$root/generated/release-lines.json" "$release"
  rm -f "$release/checksums.txt"
  (cd "$release" && sha256 -- *) >"$staging/checksums.txt"
  mv "$staging/checksums.txt" "$release"
}
