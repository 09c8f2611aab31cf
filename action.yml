name: fika-api-finder
description: Runs the tests of a Java project, and fails on a new call into a dependency that none of them makes

inputs:
  command:
    description: What runs the tests. Quotes group words, and nothing is expanded. By default Maven or Gradle
    default: ""
  working-directory:
    description: The root of the build
    default: .
  baseline:
    description: The file of accepted calls. By default that of fika.options, or else fika-baseline.json
    default: ""
  arguments:
    description: Further arguments of `analyze`, split like the command
    default: ""
  executable:
    description: An executable that is on the runner already
    default: ""
  releases:
    description: The URL of a folder with the executables and SHA256SUMS. By default this action's own release
    default: ""
  code-scanning:
    description: Whether to upload SARIF, which needs the permission `security-events` to write
    default: "true"
  name:
    description: Of the report's artifact, and of the category in code scanning. Each use in a workflow needs its own
    default: dependency-calls

outputs:
  reports:
    description: The folder of the reports. Empty if there was no verdict
    value: ${{ steps.check.outputs.reports }}

runs:
  using: composite
  steps:
    # Inputs reach a shell only as variables.
    - id: fetch
      if: inputs.executable == ''
      shell: bash
      env:
        FIKA_RELEASES: ${{ inputs.releases }}
        FIKA_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/integrations/github/fetch.sh"

    - id: check
      shell: bash
      env:
        FIKA_EXECUTABLE: ${{ inputs.executable || steps.fetch.outputs.executable }}
        FIKA_FOLDER: ${{ inputs.working-directory }}
        FIKA_COMMAND: ${{ inputs.command }}
        FIKA_BASELINE: ${{ inputs.baseline }}
        FIKA_ARGUMENTS: ${{ inputs.arguments }}
      run: bash "$GITHUB_ACTION_PATH/integrations/github/check.sh"

    # A failed gate still writes every file, so these steps run after one too.
    - if: ${{ !cancelled() && steps.check.outputs.reports != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.check.outputs.reports }}/report.html

    - if: ${{ !cancelled() && steps.check.outputs.reports != '' && inputs.code-scanning == 'true' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.reports }}/results.sarif
        category: ${{ inputs.name }}
