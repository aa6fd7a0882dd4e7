import { range } from '#shared/statistics.ts';
import type { Order, Retraining } from './site.ts';
import type { TestScores } from './test-sets.ts';

export interface Round extends Retraining, TestScores {
  order: Order;
  corrections: number;
}

const PANEL = { width: 300, height: 200, left: 50, top: 60, gap: 70 };
const LINES: Record<Order, { name: string; colour: string }> = {
  doubt: { name: 'Most doubtful first', colour: '#0072b2' },
  random: { name: 'At random', colour: '#d55e00' },
};
const PANELS = [
  { title: 'New site: DDSM test error, px', figure: 'ddsmErrorPx', tick: 2 },
  { title: 'Old site: INbreast test error, mm', figure: 'inbreastErrorMm', tick: 0.5 },
] as const;

const text = (x: number, y: number, words: string | number, attributes = 'text-anchor="middle"'): string =>
  `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;

function panel(index: number, before: TestScores, rounds: Round[]): string[] {
  const { title, figure, tick } = PANELS[index];
  const { width, height, left, top, gap } = PANEL;
  const ticks = Math.ceil(Math.max(...[before, ...rounds].map((each) => each[figure])) / tick);
  const most = Math.max(...rounds.map(({ corrections }) => corrections));
  const x = (corrections: number): number => Math.round((width * corrections) / most);
  const y = (error: number): number => Math.round(height * (1 - error / (ticks * tick)));

  const lines = [...Map.groupBy(rounds, ({ order }) => order)].flatMap(([order, own]) => {
    const { colour } = LINES[order];
    const points = [{ ...before, corrections: 0 }, ...own].map((each) => [
      x(each.corrections),
      y(each[figure]),
    ]);
    const dots = own.map(({ promoted }, i) => {
      const [cx, cy] = points[i + 1];
      return `<circle cx="${cx}" cy="${cy}" r="4" stroke="${colour}" fill="${promoted ? colour : '#fff'}"/>`;
    });
    return [
      `<polyline points="${points.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      ...dots,
    ];
  });
  return [
    `<g transform="translate(${left + index * (width + gap)} ${top})">`,
    text(width / 2, -12, title, 'text-anchor="middle" font-weight="bold"'),
    ...range(0, ticks + 1).flatMap((i) => [
      `<path d="M0 ${y(i * tick)}h${width}" stroke="#ddd"/>`,
      text(-8, y(i * tick) + 4, i * tick, 'text-anchor="end"'),
    ]),
    ...[...new Set([0, ...rounds.map(({ corrections }) => corrections)])].map((n) =>
      text(x(n), height + 18, n),
    ),
    text(width / 2, height + 38, 'Corrections'),
    ...lines,
    '</g>',
  ];
}

/** Each candidate's test error against the corrections so far, as SVG. */
export function plotOf(before: TestScores, rounds: Round[]): string {
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 750 310" font-family="sans-serif" font-size="12">',
    '<rect width="750" height="310" fill="#fff"/>',
    ...Object.values(LINES).map(({ name, colour }, i) =>
      text(50 + 150 * i, 20, `— ${name}`, `fill="${colour}"`),
    ),
    text(720, 20, '● promoted by the gate, ○ not promoted', 'text-anchor="end"'),
    ...PANELS.flatMap((_, index) => panel(index, before, rounds)),
    '</svg>\n',
  ].join('\n');
}
