import { csvText, type Row } from '#exchange/data-set/csv.ts';
import { forwardOf } from '#shared/boundary/curve.ts';
import { ADEQUACY_RULES, type Measure, measure } from '#shared/boundary/measures.ts';
import { scaleOf } from '#shared/boundary/scale.ts';
import type { Proposal } from '#shared/contract/case.ts';
import type { Spacing } from '#shared/contract/image.ts';
import { mean } from '#shared/statistics.ts';
import { fieldNames, readerNames, type Subject } from './identity.ts';
import { type Marking, markingOfLabel, resultOf } from './markings.ts';
import { byFile, type ExportJob, UNSIGNED, type Writer } from './writer.ts';

const MEASURES = [
  'angle',
  'length',
  'width',
  'area',
  'convexity',
  'nipple_line',
  'past_nipple_level',
  'past_nipple_line',
] as const;
const verdictColumn = (rule: string): string => `adequate_${rule.replaceAll('-', '_')}`;
const COLUMNS = [
  'label',
  'reader',
  'method',
  'finding',
  'unit',
  ...MEASURES.flatMap((name) => [name, `${name}_low`, `${name}_high`]),
  ...Object.keys(ADEQUACY_RULES).map(verdictColumn),
  'model',
  'model_band_width',
  'model_doubt',
  'model_review_reasons',
];

const rounded = (value: number | undefined): number | undefined => value && Math.round(value * 100) / 100;

/** One row for an image's result, and one for each read that is not itself that result. */
export function measuresWriter({ project, out, identified }: ExportJob): Writer {
  const rows: (Row & { file: string })[] = [];
  const [names, pseudonyms] = [readerNames(project, identified), readerNames(project, false)];
  const readersOf = ({ readerIds }: Marking, called: Map<string, string>): string =>
    readerIds
      .map((id) => called.get(id)!)
      .sort()
      .join(', ');
  const columns = [
    'file',
    ...fieldNames(identified),
    ...(identified ? ['reader_pseudonym'] : []),
    ...COLUMNS,
  ];

  async function add({ labels, stem, fields }: Subject): Promise<void> {
    const { id, facts } = labels.image;
    const result = resultOf(project, labels);
    const shared = {
      file: `${stem}.png`,
      ...fields,
      ...uncertaintyOf(project.predictions.get(id), facts.spacing),
    };
    const list = (label: string, marking: Marking): number =>
      rows.push({
        ...shared,
        label,
        reader: readersOf(marking, names),
        reader_pseudonym: readersOf(marking, pseudonyms),
        ...measuresOf(marking, facts.spacing),
      });
    if (result) list(result.author.kind === 'model' ? UNSIGNED : 'final', result);
    for (const read of labels.reads) if (read.id !== result?.id) list('read', markingOfLabel(project, read));
  }
  return {
    add,
    finish: () => out.write('measures.csv', csvText(columns, byFile(rows))),
  };
}

function measuresOf({ method, finding, outline, nipple, band }: Marking, spacing: Spacing | null): Row {
  const row: Row = {
    method,
    finding,
    unit: scaleOf(spacing).unit,
  };
  const measures = measure(outline, { spacing, nipple, band });
  if (!measures) return row;
  const past = (name: string): Measure | undefined =>
    measures.adequacy.find(({ rule }) => rule === name)?.distance;
  const values: Record<(typeof MEASURES)[number], Measure | undefined> = {
    ...measures,
    nipple_line: measures.nippleLine?.length,
    past_nipple_level: past('nipple-level'),
    past_nipple_line: past('nipple-line'),
  };
  for (const name of MEASURES) {
    row[name] = rounded(values[name]?.value);
    row[`${name}_low`] = rounded(values[name]?.interval?.[0]);
    row[`${name}_high`] = rounded(values[name]?.interval?.[1]);
  }
  for (const { rule, verdict } of measures.adequacy) row[verdictColumn(rule)] = verdict;
  return row;
}

/** How sure the model was of this image, whoever drew the row's outline. */
function uncertaintyOf(proposal: Proposal | null, spacing: Spacing | null): Row {
  if (!proposal) return {};
  const { x, bandNear, bandFar, chestWallX } = proposal;
  const widths = x.flatMap((column, i) =>
    forwardOf(proposal) * (column - chestWallX) > 0 ? [Math.abs(bandFar[i] - bandNear[i])] : [],
  );
  return {
    model: proposal.modelId,
    model_band_width: widths.length > 0 ? rounded(mean(widths) * scaleOf(spacing).x) : null,
    model_doubt: rounded(proposal.doubt),
    model_review_reasons: proposal.reviewReasons.join(' '),
  };
}
