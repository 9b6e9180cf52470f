# Pushing the tag vVERSION drafts a release with the zip. A manual run only keeps it as an artifact.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ios:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: make build/cross/liblimn.ios.arm64.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: ios
          path: build/cross/liblimn.ios.arm64.dylib

  package:
    needs: ios
    runs-on: ubuntu-24.04 # sets ANDROID_NDK_HOME
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - name: Compare the tag with VERSION
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cat VERSION)"
      - uses: actions/download-artifact@v4
        with:
          name: ios
          path: build/prebuilt
      - uses: mamba-org/setup-micromamba@v2
      - name: Install what the checks run on
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends mesa-vulkan-drivers libvulkan1 \
              libgl1-mesa-dri libgl1 libxcursor1 libxinerama1 libxi6 libxrandr2 wine wine64
          gh release download "$(sed -n 's/^version=//p' tools/get-godot)" --repo godotengine/godot \
              --pattern '*stable_export_templates.tpz' --output "$RUNNER_TEMP/templates.zip"
          unzip -j "$RUNNER_TEMP/templates.zip" templates/linux_release.x86_64 -d "$RUNNER_TEMP"
          echo "GODOT_TEMPLATE=$RUNNER_TEMP/linux_release.x86_64" >>"$GITHUB_ENV"
      - name: Build and check
        run: |
          test -d "$ANDROID_NDK_HOME"
          make dist-check PREBUILT=build/prebuilt/liblimn.ios.arm64.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: limn
          path: dist/*.zip
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/*.zip --draft --title "Limn $(cat VERSION)"
