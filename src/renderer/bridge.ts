import type { Bridge } from '#shared/contract/bridge.ts';
import type { CallAnswer, CallArgs, CallName } from '#shared/contract/calls.ts';
import type { EventName, EventPayload } from '#shared/contract/events.ts';
import { UserError } from '#shared/user-error.ts';

declare global {
  interface Window {
    pecline: Bridge;
  }
}

/** Asks main. A failure rejects with a message for the user. */
export async function call<Name extends CallName>(
  name: Name,
  ...[args]: CallArgs<Name> extends void ? [args?: CallArgs<Name>] : [args: CallArgs<Name>]
): Promise<CallAnswer<Name>> {
  const outcome = await window.pecline.call(name, args);
  if ('error' in outcome) throw new UserError(outcome.error);
  return outcome.value as CallAnswer<Name>;
}

const events = new EventTarget();
window.pecline.onEvent((name, detail) => events.dispatchEvent(new CustomEvent(name, { detail })));

/** Returns the function that unsubscribes. */
export function subscribe<Name extends EventName>(
  name: Name,
  listener: (payload: EventPayload<Name>) => void,
): () => void {
  const onEvent = (event: Event): void => listener((event as CustomEvent<EventPayload<Name>>).detail);
  events.addEventListener(name, onEvent);
  return () => events.removeEventListener(name, onEvent);
}
