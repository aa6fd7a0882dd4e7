#!/usr/bin/env node
import { existsSync } from 'node:fs';

const launcher = new URL('../out/main/launch.js', import.meta.url);
if (existsSync(launcher)) {
  await import(launcher.href);
} else {
  console.error('pecline: this checkout is not built yet; run `npm run setup` in it.');
  process.exitCode = 1;
}
