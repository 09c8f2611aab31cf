# Save as .github/workflows/dependency-calls.yml, and commit a baseline (see docs/ci.md).
# OWNER is the account that has your copy of fika-api-finder, with a release that holds the files of scripts/release.
name: Dependency calls

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
          cache: maven
      - uses: OWNER/fika-api-finder@v0.1.0
        with:
          command: mvn -B verify
