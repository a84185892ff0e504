name: Website

# In the repository's settings, the source of Pages must be GitHub Actions.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95.0
      - uses: Swatinem/rust-cache@v2
      - run: bash .ci/site
      - name: Add the licences of other people's code
        run: |
          bash .ci/licences/write wasm32-unknown-unknown target/site --manifest-path bindings/web/Cargo.toml
          cat target/site/THIRD-PARTY-LICENSES.txt >> target/site/licences.txt
          rm target/site/THIRD-PARTY-LICENSES.txt
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
