# Copy this to .github/workflows/, and set the variable DONUT_EXPORT_URL to this project's git URL.
name: donut
on: [push, pull_request]
permissions:
  contents: read
env:
  DONUT_EXPORT_URL: ${{ vars.DONUT_EXPORT_URL }}

jobs:
  render:
    runs-on: ubuntu-latest
    steps:
      - run: pipx run --spec "git+$DONUT_EXPORT_URL" donut-export donut.mp4 --preset slide
      - uses: actions/upload-artifact@v7
        with:
          name: donut
          path: donut.mp4

  fixtures:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: pipx install "git+$DONUT_EXPORT_URL"
      - run: donut-export --check fixtures/%04d.txt --start 40 --frames 3
