import type { ReactNode } from 'react';
import { type Adequacy, type Measure, measure } from '#shared/boundary/measures.ts';
import { Badge, type Tone } from '../../controls/badge.tsx';
import { Hint } from '../../controls/field.tsx';
import { Select } from '../../controls/select.tsx';
import type { Desk } from '../desk/desk.ts';
import { isSigned } from '../desk/sign.ts';
import { usePreferences } from '../preferences.ts';
import { Group } from './group.tsx';
import styles from './panel.module.css';

const VERDICTS: Record<Adequacy['verdict'], [string, Tone]> = {
  met: ['Met', 'signed'],
  'not-met': ['Not met', 'danger'],
  uncertain: ['Uncertain', 'doubt'],
};

interface RowProps {
  name: string;
  of: Measure;
  unit: string;
  digits?: number;
  signed?: boolean;
  inThousands?: boolean;
}

function Row({ name, of: { value, interval }, unit, digits = 0, signed, inThousands }: RowProps): ReactNode {
  const text = (number: number): string => {
    const rounded = Number(number.toFixed(digits));
    const sign = rounded < 0 ? '−' : signed && rounded > 0 ? '+' : '';
    return sign + Math.abs(rounded).toFixed(digits) + (inThousands ? 'k' : '');
  };
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{text(value) + unit}</td>
      <td>{interval && `${text(interval[0])} to ${text(interval[1])}`}</td>
    </tr>
  );
}

function scaled({ value, interval }: Measure, by: number): Measure {
  return { value: value * by, interval: interval && [interval[0] * by, interval[1] * by] };
}

export function Measures({ desk }: { desk: Desk }): ReactNode {
  const rule = usePreferences((preferences) => preferences.adequacyRule);
  const { finding, outline, nipple } = desk.draft;
  const band = isSigned(desk) ? null : desk.draft.band;
  const measures =
    finding === 'segmented' && measure(outline, { spacing: desk.shown.facts.spacing, nipple, band });
  if (!measures) return null;
  const { nippleLine, adequacy } = measures;
  const guess = desk.shown.prediction?.nipple;
  const isNippleGuessed = nipple?.x === guess?.x && nipple?.y === guess?.y;
  const [unit, inMm] = [` ${measures.unit}`, measures.unit === 'mm'];
  const judged: Adequacy | undefined = adequacy.find((each) => each.rule === rule) ?? adequacy[0];
  const verdict = judged && VERDICTS[judged.verdict];
  return (
    <>
      <Group title="Measures" aside={band && <Hint>range within the 95% band</Hint>}>
        <table className={styles.measures}>
          <tbody>
            <Row name="Angle" of={measures.angle} unit="°" />
            <Row name="Length" of={measures.length} unit={unit} />
            <Row name="Width" of={measures.width} unit={unit} />
            <Row
              name="Area"
              of={scaled(measures.area, inMm ? 1e-2 : 1e-3)}
              unit={inMm ? ' cm²' : ' px²'}
              inThousands={!inMm}
              digits={inMm ? 1 : 0}
            />
            <Row name="Convexity" of={measures.convexity} unit={unit} digits={inMm ? 1 : 0} signed />
            {nippleLine && <Row name="Nipple line" of={nippleLine.length} unit={unit} />}
          </tbody>
        </table>
      </Group>
      <Group title="Adequacy" aside={verdict && <Badge tone={verdict[1]}>{verdict[0]}</Badge>}>
        {judged ? (
          <>
            <Select
              className={styles.rule}
              aria-label="Adequacy rule"
              value={judged.rule}
              options={Object.fromEntries(adequacy.map((each) => [each.rule, each.name]))}
              onChange={(adequacyRule) => usePreferences.setState({ adequacyRule })}
            />
            <table className={styles.measures}>
              <tbody>
                <Row name="Tip below it" of={judged.distance} unit={unit} signed />
              </tbody>
            </table>
            {isNippleGuessed && <Hint>The nipple’s ring is a guess; N moves it.</Hint>}
          </>
        ) : (
          <Hint>Place the nipple (N) for its line and the adequacy of the muscle.</Hint>
        )}
      </Group>
    </>
  );
}
