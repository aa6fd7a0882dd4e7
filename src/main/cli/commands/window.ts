import type { Command } from 'commander';

export function addWindowCommands(_program: Command): void {}
