# Runs the tests of a Java project, and fails on a new call into a dependency that none of them makes.
# Include it in .gitlab-ci.yml, and set one of the first two variables.
#
#   FIKA_EXECUTABLE  An executable that is in the image or the checkout already
#   FIKA_RELEASES    The URL of a folder with the executables and SHA256SUMS
#   FIKA_FOLDER      The root of the build. By default that of the checkout
#   FIKA_COMMAND     What runs the tests. Quotes group words. By default Maven or Gradle
#   FIKA_BASELINE    The file of accepted calls. By default that of fika.options, or else fika-baseline.json
#   FIKA_ARGUMENTS   Further arguments of `analyze`, split like the command
dependency-calls:
  stage: test
  image: maven:3-eclipse-temurin-21
  script:
    - |
      fika=${FIKA_EXECUTABLE:-}
      if [ -z "$fika" ]; then
        releases=${FIKA_RELEASES:?Set FIKA_RELEASES or FIKA_EXECUTABLE}
        folder=$(mktemp -d)
        platform=linux-$(uname -m | sed s/aarch64/arm64/)
        curl -fsSL --globoff --retry 3 --output "$folder/SHA256SUMS" --url "${releases%/}/SHA256SUMS"
        name=$(sed -n "s/^[0-9a-f]*  \(fika-api-finder-[0-9A-Za-z.]*-$platform\)\$/\1/p" "$folder/SHA256SUMS" | tail -n 1)
        fika=$folder/${name:?SHA256SUMS lists no executable for $platform}
        curl -fsSL --globoff --retry 3 --output "$fika" --url "${releases%/}/$name"
        (cd "$folder" && grep " $name\$" SHA256SUMS | sha256sum -c)
        chmod +x "$fika"
      fi
      case $fika in /*) ;; */*) fika=$PWD/$fika ;; esac
      reports=$CI_PROJECT_DIR/fika-reports
      rm -rf "$reports"
      cd -- "${FIKA_FOLDER:-.}"
    # xargs splits words as a shell does, but expands nothing.
    - printf -- '-- %s\n' "${FIKA_COMMAND:-}" | xargs "$fika" record
    - baseline=${FIKA_BASELINE:-$("$fika" plugin-step --step baseline)}
    - >-
      printf '. %s\n' "${FIKA_ARGUMENTS:-}" |
      xargs "$fika" analyze --sites-only --baseline="${baseline:-fika-baseline.json}" --output-dir "$reports"
      --html "$reports/report.html" --sarif "$reports/results.sarif" --markdown "$reports/summary.md"
  artifacts:
    # A failed gate still writes every file, and the merge request links to them.
    when: always
    expose_as: Dependency calls
    paths:
      - fika-reports/report.html
      - fika-reports/summary.md
    reports:
      sarif: fika-reports/results.sarif
