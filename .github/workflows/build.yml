name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHONIOENCODING: utf-8
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Install system packages
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          grep -v '^#' packaging/debian-packages.txt | xargs sudo apt-get install --yes --no-install-recommends
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: if (-not (Get-Command iscc -ErrorAction SilentlyContinue)) { choco install innosetup --yes --no-progress }

      - run: python run.py lint
        if: runner.os == 'Linux'
      - run: python run.py test
      - run: python run.py bundle

      - run: python run.py check-bundle
        if: runner.os != 'Linux'
      - name: Check the bundle as root, which Ubuntu requires for a network namespace
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" .venv/bin/python packaging/check_bundle.py

      - name: Install, get a verdict and uninstall
        if: runner.os == 'Windows'
        run: |
          $silent = '/VERYSILENT', '/SUPPRESSMSGBOXES'
          Start-Process (Get-Item dist\*-setup.exe).FullName -ArgumentList $silent -Wait
          $folder = "$env:LOCALAPPDATA\Programs\VES Check"
          $answer = & "$folder\vescheck.exe" check 2950 --station 'BMGS Bori Field' --json | ConvertFrom-Json
          if ($answer.verdict -ne 'normal') { throw 'The installed program did not give the verdict.' }
          Start-Process "$folder\unins000.exe" -ArgumentList $silent -Wait
          if (Test-Path "$folder\vescheck.exe") { throw 'Uninstalling left the program behind.' }

      - uses: actions/upload-artifact@v5
        with:
          name: vescheck-${{ runner.os }}
          path: dist/vescheck-*
          compression-level: 0
          if-no-files-found: error
