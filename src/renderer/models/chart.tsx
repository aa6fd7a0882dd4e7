import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import styles from './models.module.css';
import { percent } from './words.ts';

export interface Line {
  name: string;
  /** One of the colours in tokens.css, such as `--accent`. */
  colour: string;
  dashed?: boolean;
  points: [number, number][];
}

interface ChartProps {
  title: string;
  /** Both run from 0 to 1 and read as percentages, unless `y` is free. */
  x: string;
  y: string;
  freeY?: boolean;
  height: number;
  lines: Line[];
}

function optionsOf({ x, y, freeY, height, lines }: ChartProps, element: HTMLElement): UPlot.Options {
  const style = getComputedStyle(element);
  const token = (name: string): string => style.getPropertyValue(name);
  const font = `11.5px ${token('--font')}`;
  const grid = { stroke: token('--border'), width: 1 };
  const axis = { stroke: token('--text-muted'), font, labelFont: font, labelSize: 20, grid, ticks: grid };
  const values = (_: UPlot, shares: number[]): string[] => shares.map(percent);
  return {
    width: element.clientWidth,
    height,
    cursor: { show: false },
    legend: { live: false },
    scales: { x: { time: false, range: [0, 1] }, y: freeY ? {} : { range: [0, 1] } },
    axes: [
      { ...axis, label: x, size: 30, values },
      { ...axis, label: y, ...(!freeY && { values }) },
    ],
    series: [
      {},
      ...lines.map(({ name, colour, dashed }) => ({
        label: name,
        stroke: token(colour),
        width: dashed ? 1 : 1.75,
        dash: dashed ? [5, 5] : undefined,
        spanGaps: true,
        points: { show: false },
      })),
    ],
  };
}

function dataOf(lines: Line[]): UPlot.AlignedData {
  if (lines.length === 0) return [[]];
  return UPlot.join(lines.map(({ points }) => [points.map(([x]) => x), points.map(([, y]) => y)]));
}

export function Chart(props: ChartProps): ReactNode {
  const { title, height, lines } = props;
  const box = useRef<HTMLElement>(null);
  const plot = useRef<UPlot>(null);
  const names = lines.map(({ name }) => name).join();
  const make = useEffectEvent(
    (element: HTMLElement) => new UPlot(optionsOf(props, element), dataOf(lines), element),
  );

  useLayoutEffect(() => {
    const element = box.current!;
    const made = make(element);
    plot.current = made;
    const observer = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [names, height]);
  useLayoutEffect(() => plot.current?.setData(dataOf(lines)), [lines]);

  return <figure ref={box} className={styles.chart} aria-label={title} />;
}
