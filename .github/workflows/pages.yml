name: Publish the page

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/clusterpad
            target
          key: build-${{ hashFiles('Cargo.lock') }}
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: npm run build
      - run: mkdir site && cp pkg/clusterpad.html site/index.html && cp pkg/clusterpad.html pkg/index.js pkg/element.js site/
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
