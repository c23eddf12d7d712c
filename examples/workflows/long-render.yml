# Frame k never depends on where a run starts, so parts can be rendered apart and joined.
name: long render
on: workflow_dispatch
permissions:
  contents: read

jobs:
  part:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        part: [0, 1, 2, 3]
    env:
      PART: ${{ matrix.part }}
      FRAMES: 22500 # A quarter of an hour.
    steps:
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install "git+$DONUT_EXPORT_URL"
        env:
          DONUT_EXPORT_URL: ${{ vars.DONUT_EXPORT_URL }}
      - run: donut-export "part-$PART.mp4" --start "$((PART * FRAMES))" --frames "$FRAMES"
      - uses: actions/upload-artifact@v7
        with:
          name: part-${{ matrix.part }}
          path: part-${{ matrix.part }}.mp4

  join:
    needs: part
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sudo apt-get update && sudo apt-get install -y ffmpeg
      - run: printf 'file %s\n' part-*.mp4 > parts.txt
      - run: ffmpeg -f concat -i parts.txt -c copy -movflags +faststart hour.mp4
      - uses: actions/upload-artifact@v7
        with:
          name: hour
          path: hour.mp4
