#!/usr/bin/env bash
# A step of action.yml. Downloads the executable for this runner, and checks it against SHA256SUMS.
set -euo pipefail

die() {
    printf 'error: %s\n' "$*" >&2
    exit 2
}

case $RUNNER_OS-$RUNNER_ARCH in
    Linux-X64) platform=linux-x86_64 ;;
    Linux-ARM64) platform=linux-arm64 ;;
    macOS-X64) platform=macos-x86_64 ;;
    macOS-ARM64) platform=macos-arm64 ;;
    Windows-*) platform=windows-x86_64.exe ;;
    *) die "there is no release for $RUNNER_OS on $RUNNER_ARCH. Build one, and name it in the input 'executable'" ;;
esac

version=$(sed -nE 's/^project\(fika-api-finder VERSION ([^ ]+).*/\1/p' <"$GITHUB_ACTION_PATH/CMakeLists.txt")
[[ -n $FIKA_RELEASES$FIKA_REPOSITORY ]] || die "a local action has no release. Give the input 'releases' or 'executable'"
releases=${FIKA_RELEASES:-$GITHUB_SERVER_URL/$FIKA_REPOSITORY/releases/download/v$version}
name=fika-api-finder-$version-$platform
folder=$(mktemp -d "$RUNNER_TEMP/fika.XXXXXX")
for file in "$name" SHA256SUMS; do
    curl -fsSL --globoff --retry 3 --output "$folder/$file" --url "${releases%/}/$file" ||
        die "$file could not be downloaded. Check the input 'releases', or give 'executable'"
done

checksum() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }
sum=$(checksum <"$folder/$name")
grep -qxF "${sum%% *}  $name" "$folder/SHA256SUMS" || die "$name does not match SHA256SUMS. Upload both again"
chmod +x "$folder/$name"
echo "executable=$folder/$name" >>"$GITHUB_OUTPUT"
