# A tag such as v0.2.0 builds every installer on its own system, installs it, runs its selftest, and
# publishes them all with their checksums. Run by hand, it stops short of publishing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.system }}, ${{ matrix.edition }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, edition: standard, runner: ubuntu-24.04 }
          - { system: linux, edition: gpu, runner: ubuntu-24.04 }
          - { system: linux, edition: full, runner: ubuntu-24.04 }
          - { system: windows, edition: standard, runner: windows-2025 }
          - { system: windows, edition: gpu, runner: windows-2025 }
          - { system: windows, edition: full, runner: windows-2025 }
          - { system: macos, edition: standard, runner: macos-15 }
          - { system: macos, edition: full, runner: macos-15 }
    env:
      # uv's own Python runs on older systems than the runner's does.
      UV_MANAGED_PYTHON: "1"
      SIGNED: ${{ matrix.system == 'macos' && secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -F "__version__ = \"${GITHUB_REF_NAME#v}\"" workbench/__init__.py

      - name: Load Apple's credentials
        if: env.SIGNED == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          password=$(uuidgen)
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security list-keychains -d user -s "$keychain"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          rm "$RUNNER_TEMP/certificate.p12"
          security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
          echo "MACOS_SIGNING_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"
          if [[ -n $APPLE_ID ]]; then
            xcrun notarytool store-credentials phonotope --keychain "$keychain" \
              --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
            printf '%s\n' MACOS_NOTARY_PROFILE=phonotope "MACOS_NOTARY_KEYCHAIN=$keychain" >>"$GITHUB_ENV"
          fi

      - name: Tell pip where PyTorch publishes its build without CUDA
        if: matrix.system == 'linux' && matrix.edition == 'full'
        run: echo PIP_FIND_LINKS=https://download.pytorch.org/whl/cpu/torch/ >>"$GITHUB_ENV"

      - name: Build
        run: python -m installers.build ${{ matrix.system }} --edition ${{ matrix.edition }}

      - name: Install and run the selftest on Linux
        if: matrix.system == 'linux'
        run: |
          tar --extract --file dist/*.tar.xz --directory "$RUNNER_TEMP"
          "$RUNNER_TEMP/phonotope/phonotope" selftest
          sudo apt-get update
          sudo apt-get install --yes ./dist/*.deb
          phonotope selftest

      - name: Install and run the selftest on Windows
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          $setup = Start-Process (Get-Item dist/*-setup.exe).FullName -ArgumentList /S -Wait -PassThru
          if ($setup.ExitCode) { exit $setup.ExitCode }
          & "$env:LOCALAPPDATA/Programs/Phonotope/phonotope.exe" selftest

      - name: Install and run the selftest on macOS
        if: matrix.system == 'macos'
        run: |
          hdiutil attach -readonly -nobrowse -mountpoint "$RUNNER_TEMP/volume" dist/*.dmg
          ditto "$RUNNER_TEMP/volume/Phonotope.app" /Applications/Phonotope.app
          hdiutil detach "$RUNNER_TEMP/volume"
          /Applications/Phonotope.app/Contents/MacOS/phonotope selftest

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}-${{ matrix.edition }}
          path: dist/phonotope-*
          compression-level: 0
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Publish the installers and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum phonotope-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes phonotope-* SHA256SUMS
