name: wheels

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make wheels
      - uses: actions/upload-artifact@v7
        with:
          name: wheels
          path: dist/*.whl

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: wheels
          path: dist
      - name: Install the wheel for this system
        run: |
          python -m pip install --upgrade pip
          python -m pip install --no-index --no-deps --find-links dist poker-evaluator
          python -m pip install numpy tqdm --group test
      - name: Tally on a vector engine
        run: poker-evaluator data/poker.txt | grep -E 'avx512|avx2|neon'
      - name: Put the wheel's kernel beside the source, and test it
        run: |
          python -m pip install --no-index --no-deps --find-links dist --target build poker-evaluator
          cp build/evaluator/kernel/_native.* evaluator/kernel
          python -m pytest -n auto
