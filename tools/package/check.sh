#!/usr/bin/env bash
# Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it as a user would.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

use() {
  mkdir "$scratch/$1" && cd "$scratch/$1"
  echo '{ "type": "module" }' >package.json
  npm install --silent "$2"
  cp "$checkout/tools/example/collatz.ll" "$checkout/tools/package/consumer.mts.txt" .
  npx wavesmith llc collatz.ll -mcpu=gfx1030 -filetype=hsaco
  npx wavesmith run collatz.hsaco --kernel collatz --grid 32 --block 32 --arg out:steps.bin:128
  [ "$(od -An -tu4 -j100 -N4 steps.bin | tr -d ' ')" = 111 ]
  library=node_modules/wavesmith/tablegen
  npx wavesmith generate $library/amdgpu/AMDGPU.td -I $library --out generated
  mv consumer.mts.txt consumer.mts
  "$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2023 consumer.mts
  node consumer.mjs
  echo "The package works when installed from $1."
}

tarball=$(npm pack --silent --pack-destination "$scratch")
(use tarball "$scratch/$tarball")
(use git "git+file://$checkout")
