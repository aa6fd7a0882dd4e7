import type { Task } from '#engine/model/model.ts';

export interface Column {
  /** Among a model's figures. */
  key: string;
  title: string;
  decimals: number;
  percent?: boolean;
}

export interface Paper {
  task: Task;
  /** Each system that the paper compares, by its method, and last Pecline's own recipe. */
  rows: Record<string, string>;
  columns: Column[];
}

export const PAPERS = {
  zech: {
    task: 'pectoral',
    rows: {
      'densenet-ensemble': 'DenseNet ensemble',
      'gaussian-0': 'Gaussian, β = 0',
      'gaussian-0.5': 'Gaussian, β = 0.5',
      'gaussian-1': 'Gaussian, β = 1',
      'laplace-0': 'Laplace, β = 0',
      'laplace-0.5': 'Laplace, β = 0.5',
      'laplace-1': 'Laplace, β = 1',
      boundary: 'Pecline’s recipe',
    },
    columns: [
      { key: 'mae', title: 'MAE ↓', decimals: 2 },
      { key: 'rmse', title: 'RMSE ↓', decimals: 2 },
      { key: 'pearson', title: 'Pearson ↑', decimals: 2 },
      { key: 'logLikelihood', title: 'LL a row ↑', decimals: 2 },
    ],
  },
  li: {
    task: 'mask',
    rows: {
      unet: 'U-Net',
      'probabilistic-unet': 'Probabilistic U-Net',
      ssn: 'SSN',
      cssn: 'cSSN',
      'pep-no-ilsr': 'PEP without ILSR',
      'pep-k2': 'PEP, k = 2',
      'pep-k3': 'PEP, k = 3',
      'pep-k4': 'PEP, k = 4',
      pep: 'Pecline’s recipe',
    },
    columns: [
      { key: 'iou', title: 'IoU ↑', decimals: 3 },
      { key: 'ged', title: 'GED ↓', decimals: 3 },
      { key: 'nll', title: 'NLL ↓', decimals: 4 },
      { key: 'brier', title: 'Brier % ↓', decimals: 3, percent: true },
      { key: 'ece', title: 'ECE % ↓', decimals: 3, percent: true },
    ],
  },
} satisfies Record<string, Paper>;

export type PaperName = keyof typeof PAPERS;
