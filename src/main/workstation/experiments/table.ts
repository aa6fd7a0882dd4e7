import { mean, sum } from '#shared/statistics.ts';
import type { Figures } from '../models/loaded-model.ts';
import type { Column, Paper } from './papers.ts';

const COST: Column[] = [
  { key: 'steps', title: 'Steps', decimals: 0 },
  { key: 'seconds', title: 'Seconds', decimals: 0 },
];

/** The mean over seeds, and with several their standard deviation. */
function cell(runs: Figures[], { key, decimals, percent }: Column): string {
  const values = runs
    .flatMap((figures) => figures[key] ?? [])
    .map((value) => (percent ? 100 * value : value));
  if (values.length === 0) return '–';
  const centre = mean(values);
  if (values.length === 1) return centre.toFixed(decimals);
  const deviation = Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
  return `${centre.toFixed(decimals)} ± ${deviation.toFixed(decimals)}`;
}

/** Markdown, from each method's runs. */
export function tableOf(paper: Paper, results: Map<string, Figures[]>): string {
  const columns = [...paper.columns, ...COST];
  const lines = [
    ['System', ...columns.map(({ title }) => title)],
    ['---', ...columns.map(() => '---')],
    ...[...results].map(([method, runs]) => [
      paper.rows[method],
      ...columns.map((column) => cell(runs, column)),
    ]),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
