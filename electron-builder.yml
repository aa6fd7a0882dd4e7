# `npm run dist` adds the Electron and TensorFlow runtimes from set-up's cache.
appId: org.pecline.workstation
icon: assets/icon.png
directories:
  buildResources: packaging
# The engine and the command line run under plain Node, which cannot read an asar archive.
asar: false
# Every native module is Node-API, and comes built.
npmRebuild: false
publish: null
electronLanguages: [en-US, en]

files:
  - bin
  - out
  - assets
  - '!**/*.{map,ts,mts,cts,md}'
  - assets/**/*.md
  # Of tfjs, only the builds for Node and the WebAssembly kernels.
  - '!node_modules/@tensorflow/*/dist/**'
  - node_modules/@tensorflow/*/dist/*.{node.js,wasm}
  # Of WebGPU, only this machine's binary.
  - '!node_modules/webgpu/dist/*/**'
  - node_modules/webgpu/dist/${platform}-{${arch},universal}/**
  # For the Bare runtime, and polyfills that dcmjs names but has built in.
  - '!**/node_modules/{bare-*/prebuilds,core-js-pure,@babel/runtime-corejs3}/**'
extraResources:
  - docs

linux:
  target: dir # The archive and the .deb are packed from it by scripts/dist.
  executableName: pecline-window
  extraFiles:
    - { from: packaging/linux/pecline, to: pecline }

# Untested, and without TensorFlow: these two use the webgpu and wasm backends.
win:
  target: nsis
  extraFiles:
    - { from: packaging/windows/pecline.cmd, to: bin/pecline.cmd }
mac:
  target: dmg
  category: public.app-category.medical
  extraResources:
    - { from: packaging/mac/pecline, to: bin/pecline }
