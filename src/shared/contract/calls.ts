import type { z } from 'zod';
import type { CallSpec } from './calls/call.ts';
import { desktopCalls } from './calls/desktop.ts';
import { exchangeCalls } from './calls/exchange.ts';
import { modelCalls } from './calls/models.ts';
import { projectCalls } from './calls/project.ts';
import { readerCalls } from './calls/readers.ts';
import { readingCalls } from './calls/reading.ts';
import { safekeepingCalls } from './calls/safekeeping.ts';
import { worklistCalls } from './calls/worklist.ts';

/** The calls that `Workstation` answers. */
export const workstationCalls = {
  ...projectCalls,
  ...worklistCalls,
  ...readingCalls,
  ...readerCalls,
  ...safekeepingCalls,
  ...modelCalls,
  ...exchangeCalls,
} satisfies Record<string, CallSpec>;
export type WorkstationCall = keyof typeof workstationCalls;

/** Everything that the renderer may ask. */
export const calls = { ...workstationCalls, ...desktopCalls } satisfies Record<string, CallSpec>;
export type CallName = keyof typeof calls;

/** A call's arguments as they are given, and once checked, with defaults filled in. */
export type CallArgs<Name extends CallName> = z.input<(typeof calls)[Name]['args']>;
export type CheckedArgs<Name extends CallName> = z.output<(typeof calls)[Name]['args']>;
export type CallResult<Name extends CallName> = z.output<(typeof calls)[Name]['result']>;

/** What the renderer gets back: null too, where a dialog can be cancelled. */
export type CallAnswer<Name extends CallName> = (typeof calls)[Name] extends { asks: unknown }
  ? CallResult<Name> | null
  : CallResult<Name>;
