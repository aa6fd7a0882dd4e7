import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import type { NumericArray } from '../model/weights.ts';
import { nativeBackend } from './binding.ts';
import { cpuHasBfloat16, withMixedPrecision } from './graph/mixed-precision.ts';
import { type Graph, recordGraph, type TensorFunction } from './graph/record.ts';
import { encodeSavedModel, GRAPH_TAG } from './graph/saved-model.ts';

export interface Compiled {
  /** The caller disposes of the results. */
  run: TensorFunction;
  dispose: () => void;
}

export interface CompileOptions {
  /** Allows bfloat16 where the processor has it. */
  mixedPrecision?: boolean;
}

function loadGraph(graph: Graph): Compiled {
  const backend = nativeBackend();
  const folder = mkdtempSync(join(tmpdir(), 'pecline-graph-'));
  try {
    writeFileSync(join(folder, 'saved_model.pb'), encodeSavedModel(graph));
    const id = backend.loadSavedModelMetaGraph(folder, GRAPH_TAG);
    const names = graph.inputs.map((name) => ({ name }));
    return {
      run: (inputs) => backend.runSavedModel(id, inputs, names, graph.outputs),
      dispose: () => backend.deleteSavedModel(id),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * On TensorFlow, runs a function as one graph, recorded once for each set of input shapes; elsewhere, op by op.
 * The function must be pure and read no tensor's values: whatever varies, random numbers too, is an input.
 */
export function compile(body: TensorFunction, { mixedPrecision = false }: CompileOptions = {}): Compiled {
  if (tf.getBackend() !== 'tensorflow') return { run: (inputs) => tf.tidy(() => body(inputs)), dispose() {} };

  const halve = mixedPrecision && !nativeBackend().isUsingGpuDevice && cpuHasBfloat16();
  const graphs = new Map<string, Compiled>();
  return {
    run(inputs) {
      const shapes = inputs.map(({ shape }) => shape.join()).join(';');
      if (!graphs.has(shapes)) {
        const graph = recordGraph(body, inputs);
        graphs.set(shapes, loadGraph(halve ? withMixedPrecision(graph) : graph));
      }
      return graphs.get(shapes)!.run(inputs);
    },
    dispose: () => graphs.forEach((graph) => graph.dispose()),
  };
}

/** Runs a compiled function from plain arrays to plain arrays. */
export async function runOnce(compiled: Compiled, arrays: NumericArray[]): Promise<Float32Array[]> {
  const inputs = arrays.map(({ values, shape }) => tf.tensor(values, shape));
  const outputs = compiled.run(inputs);
  const results = await Promise.all(outputs.map((output) => output.data<'float32'>()));
  tf.dispose([...inputs, ...outputs]);
  return results;
}
