import { useEffect, useEffectEvent, useState } from 'react';
import type { CallAnswer, CallArgs, CallName } from '#shared/contract/calls.ts';
import type { EventName } from '#shared/contract/events.ts';
import { call, subscribe } from '../bridge.ts';
import { attempt } from './notices.ts';
import { oneAtATime } from './one-at-a-time.ts';

/** A call's answer, asked for again on an event. Undefined until it comes; a failure is shown as a notice. */
export function useAnswer<Name extends CallName>(
  name: Name,
  args: CallArgs<Name>,
  askAgainOn?: EventName,
): CallAnswer<Name> | undefined {
  const question = JSON.stringify([name, args]);
  const [last, setLast] = useState<{ question: string; answer: CallAnswer<Name> }>();
  const ask = useEffectEvent(() => call(name, ...([args] as never)));

  useEffect(() => {
    let wanted = true;
    const refresh = oneAtATime(async () => {
      const answer = wanted ? await attempt(ask) : undefined;
      if (wanted && answer !== undefined) setLast({ question, answer });
    });
    void refresh();
    const unsubscribe = askAgainOn && subscribe(askAgainOn, () => void refresh());
    return () => {
      wanted = false;
      unsubscribe?.();
    };
  }, [question, askAgainOn]);

  return last?.question === question ? last.answer : undefined;
}
