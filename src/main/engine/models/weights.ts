export interface NumericArray {
  shape: number[];
  values: Float32Array;
}

/** A network's parameters and running statistics, by path. */
export type Weights = Record<string, NumericArray>;
