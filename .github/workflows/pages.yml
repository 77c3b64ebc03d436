# Publishes the phone's app. In the repository's settings, set the source of Pages to GitHub Actions.
name: Publish the app

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: scripts/build-app "$RUNNER_TEMP/app"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/app
      - id: deployment
        uses: actions/deploy-pages@v5
