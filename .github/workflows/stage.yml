# Runs one stage of .ci/run on a fresh Debian 12. gate.yml and nightly.yml call it.
#
# The published vectors and the whole of MIRACL Core's answers are not in this repository. Keep them
# in another, as the folders `miracl`, `public` and `computed` at its root, and set here:
#   the variable VECTORS_REPOSITORY   to its owner/name
#   the secret VECTORS_TOKEN          to a token that can read it, if it is private
# Without them, the stages that read vectors fail. GitHub gives no secrets to a pull request from a
# fork, so with a private repository such a request fails the conformance and peers stages.
name: Stage

on:
  workflow_call:
    inputs:
      stage:
        required: true
        type: string
      profile:
        required: true
        type: string
    secrets:
      VECTORS_TOKEN:
        required: false

permissions:
  contents: read

jobs:
  run:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 240
    env:
      STAGE: ${{ inputs.stage }}
      MIRACL_CORE_TEST_PROFILE: ${{ inputs.profile }}
      MIRACL_CORE_VECTORS: ../vectors
      NEEDS_VECTORS: >-
        ${{ inputs.stage == 'conformance' || inputs.stage == 'peers' || inputs.stage == 'wheels' ||
        (inputs.stage == 'sanitize' && inputs.profile == 'wide') }}
    steps:
      - name: Require the vectors
        if: env.NEEDS_VECTORS == 'true' && vars.VECTORS_REPOSITORY == ''
        run: |
          echo "::error::Set the variable VECTORS_REPOSITORY; see .github/workflows/stage.yml"
          exit 1
      - name: Install git, without which a checkout is only an archive
        run: apt-get update -qq && apt-get install -qqy --no-install-recommends git ca-certificates
      - uses: actions/checkout@v6
        with:
          path: project
          persist-credentials: false
      - uses: actions/checkout@v6
        if: env.NEEDS_VECTORS == 'true'
        with:
          repository: ${{ vars.VECTORS_REPOSITORY }}
          token: ${{ secrets.VECTORS_TOKEN || github.token }}
          path: vectors
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: project/.ci/run "$STAGE"
