import type { CallResult, CheckedArgs, WorkstationCall } from '#shared/contract/calls.ts';
import type { Workstation } from './workstation.ts';

/** A use case. `paths` answer the call's `asks`, in order. */
export type Handler<Name extends WorkstationCall> = (
  station: Workstation,
  args: CheckedArgs<Name>,
  paths: string[],
) => CallResult<Name> | Promise<CallResult<Name>>;
