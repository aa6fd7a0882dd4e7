import type { ReactNode } from 'react';
import type { LengthUnit } from '#shared/boundary/scale.ts';
import type { Contest, Estimate, Performance } from '#shared/contract/models.ts';
import { counted } from '#shared/counted.ts';
import { Hint } from '../controls/field.tsx';
import { Table } from '../controls/table.tsx';
import styles from './models.module.css';
import { percent } from './words.ts';

export interface Sides {
  current: string;
  candidate: string;
  unit: LengthUnit;
}

interface ContestProps {
  title: string;
  contest: Contest | null;
  sides: Sides;
  note?: string;
}

const twoPlaces = (value: number): string => value.toFixed(2);

function ratioWords({ value, atMost }: Contest['errorRatio']): string {
  const bound = atMost === null ? '' : `, and with 95% confidence at most ${twoPlaces(atMost)} times`;
  return `For a typical patient the error is ${twoPlaces(value)} times what it was${bound}.`;
}

function figure(estimate: Estimate | undefined, format: (value: number) => string): ReactNode {
  if (!estimate) return '–';
  return (
    <>
      {format(estimate.value)}{' '}
      {estimate.interval && <Hint>({estimate.interval.map(format).join(' to ')})</Hint>}
    </>
  );
}

export function ContestTable({ title, contest, sides, note }: ContestProps): ReactNode {
  if (!contest) return null;
  const { images, patients, errorRatio } = contest;
  const rows: [string, Performance][] = [
    [sides.current, contest.current],
    [sides.candidate, contest.candidate],
  ];
  return (
    <div className={styles.contest}>
      <h3>
        {title} <Hint>{`${counted(images, 'image')} of ${counted(patients, 'patient')}`}</Hint>
      </h3>
      <Table
        rows={rows}
        columns={{
          Model: ([name]) => name,
          [`Error, ${sides.unit}`]: ([, { error }]) => figure(error, twoPlaces),
          Dice: ([, { dice }]) => figure(dice, (value) => value.toFixed(3)),
          'Edge inside the 95% band': ([, { band }]) => figure(band?.coverage, percent),
          [`Band width, ${sides.unit}`]: ([, { band }]) => figure(band?.width, (value) => value.toFixed(1)),
        }}
      />
      <Hint>{note ?? ratioWords(errorRatio)}</Hint>
    </div>
  );
}
