#!/usr/bin/env bash
# A step of action.yml. Records the tests, applies the gate, and shows the summary on the job's page.
set -euo pipefail

fika=$FIKA_EXECUTABLE
[[ $fika != */* || $fika == /* || $fika == ?:* ]] || fika=$PWD/$fika
cd -- "$FIKA_FOLDER"
reports=$(mktemp -d "$RUNNER_TEMP/fika.XXXXXX")

# xargs splits words as a shell does, but expands nothing. That of macOS runs nothing without a first word.
printf -- '-- %s\n' "$FIKA_COMMAND" | xargs "$fika" record

baseline=${FIKA_BASELINE:-$("$fika" plugin-step --step baseline)}
status=0
printf '. %s\n' "$FIKA_ARGUMENTS" |
    xargs "$fika" analyze --sites-only --baseline="${baseline:-fika-baseline.json}" --output-dir "$reports" \
        --html "$reports/report.html" --sarif "$reports/results.sarif" --markdown "$reports/summary.md" || status=1

if [[ -f $reports/summary.md ]]; then
    cat "$reports/summary.md" >>"$GITHUB_STEP_SUMMARY"
    echo "reports=$reports" >>"$GITHUB_OUTPUT"
fi
exit $status
