import type { ReactNode } from 'react';
import { useSession } from '../../app/session.ts';
import { Badge, type Tone } from '../../controls/badge.tsx';
import { Hint } from '../../controls/field.tsx';
import { readsOf } from '../desk/adjudication.ts';
import type { Desk } from '../desk/desk.ts';
import { isUndecided, saysTheSame, standingLabel } from '../desk/drafts.ts';
import { isSigned } from '../desk/sign.ts';
import { type Tool, useHand } from '../preferences.ts';
import { FINDINGS, MARKS, REASONS } from '../words.ts';
import styles from './panel.module.css';

const DRAW_IT = 'Click along the edge, or draw it freehand.';

const TOOL_ADVICE: Partial<Record<Tool, string>> = {
  draw: 'Draw along the true edge.',
  tip: 'Click level with the muscle’s lower tip.',
  nipple: 'Click on the nipple.',
  wall: 'Click on the chest wall.',
};

function headline(desk: Desk, engineFailure: string | null): { title: string; tone: Tone; advice: string } {
  const { shown, draft, base } = desk;
  if (desk.adjudicating) {
    return {
      title: 'Readers disagree',
      tone: 'doubt',
      advice: 'Take one read or their consensus, or correct either.',
    };
  }
  const signed = isSigned(desk) && standingLabel(shown);
  if (signed) {
    const signer = ('from' in signed ? signed.from : [signed]).map((label) => label.readerName).join(' and ');
    return {
      title: 'Signed',
      tone: 'signed',
      advice: `By ${signer}. A correction is signed as a new revision.`,
    };
  }
  if (!saysTheSame(draft, base))
    return {
      title: 'Draft',
      tone: 'accent',
      advice: isUndecided(draft) ? DRAW_IT : 'Saved, but not a label until it is signed.',
    };
  if (!isUndecided(draft)) {
    const advice = {
      segmented: 'Accept it, or click on the true edge.',
      'no-muscle': 'Accept that, or click along the edge if there is a muscle.',
      'not-mlo': 'Accept that, or take the mark off below to have it outlined.',
    }[draft.finding];
    return { title: 'Model’s proposal', tone: 'neutral', advice };
  }
  if (shown.hidden.model)
    return { title: 'Blind read', tone: 'neutral', advice: `The model’s line is hidden. ${DRAW_IT}` };
  const failure = shown.predictionError ?? engineFailure;
  if (failure) return { title: 'No proposal', tone: 'danger', advice: `${failure} ${DRAW_IT}` };
  return { title: 'Waiting for the model', tone: 'neutral', advice: `Its line will appear here. ${DRAW_IT}` };
}

/** Where the case stands, why it may need a look, and what to do next. */
export function Status({ desk }: { desk: Desk }): ReactNode {
  const engineFailure = useSession(({ engine }) => (engine.phase === 'failed' ? engine.cause : null));
  const tool = useHand((hand) => hand.tool);
  const { shown, draft } = desk;
  const { title, tone, advice } = headline(desk, engineFailure);
  const reasons = isSigned(desk) ? [] : (shown.prediction?.reviewReasons ?? []);
  const cautions = new Set([
    ...reasons.map((reason) => REASONS[reason]),
    ...shown.facts.marks.map((mark) => MARKS[mark]),
  ]);
  const reads = shown.hidden.others ? 'others hidden' : `${readsOf(shown).length} signed`;
  return (
    <section className={styles.group} aria-label="Status">
      <header>
        <h2 aria-live="polite" data-tone={tone}>
          {title}
        </h2>
        {draft.finding !== 'segmented' && <Badge tone="accent">{FINDINGS[draft.finding]}</Badge>}
      </header>
      <Hint>{TOOL_ADVICE[tool] ?? advice}</Hint>
      {shown.readsNeeded > 1 && (
        <Hint>
          Needs {shown.readsNeeded} reads; {reads}.
        </Hint>
      )}
      {cautions.size > 0 && (
        <div className={styles.row}>
          {[...cautions].map((caution) => (
            <Badge key={caution} tone="doubt">
              {caution}
            </Badge>
          ))}
        </div>
      )}
    </section>
  );
}
