import * as tf from '@tensorflow/tfjs-core';
import { type Attribute, DATA_TYPE, nativeBackend, typeAttribute } from '../binding.ts';

export interface GraphNode {
  name: string;
  op: string;
  /** Each is `node:output`. */
  inputs: string[];
  attributes: Attribute[];
  /** The shape of the first output. */
  shape: number[];
  constant?: tf.TypedArray;
}

export interface Graph {
  nodes: GraphNode[];
  inputs: string[];
  outputs: string[];
}

export type TensorFunction = (inputs: tf.Tensor[]) => tf.Tensor[];

function dataTypeOf(name: string, tensor: tf.Tensor): Attribute {
  return typeAttribute(name, tensor.dtype as keyof typeof DATA_TYPE);
}

/** Runs a function once and writes down each TensorFlow op. Any tensor that is not among `inputs` becomes a constant. */
export function recordGraph(run: TensorFunction, inputs: tf.Tensor[]): Graph {
  const nodes: GraphNode[] = [];
  const producers = new WeakMap<object, string>();

  function add(node: Omit<GraphNode, 'name' | 'shape'>, outputs: tf.Tensor[]): string {
    const name = `${node.op}_${nodes.length}`;
    nodes.push({ ...node, name, shape: outputs[0].shape });
    outputs.forEach((output, index) => producers.set(output.dataId, `${name}:${index}`));
    return `${name}:0`;
  }

  function addSource(op: string, tensor: tf.Tensor, constant?: tf.TypedArray): string {
    return add({ op, inputs: [], attributes: [dataTypeOf('dtype', tensor)], constant }, [tensor]);
  }

  const nameOf = (tensor: tf.Tensor): string =>
    producers.get(tensor.dataId) ??
    addSource('Const', tensor, tf.backend().readSync(tensor.dataId) as tf.TypedArray);

  const backend = nativeBackend();
  const single = backend.executeSingleOutput.bind(backend);
  const multiple = backend.executeMultipleOutputs.bind(backend);
  backend.executeSingleOutput = (op, attributes, operands) =>
    backend.executeMultipleOutputs(op, attributes, operands, 1)[0];
  backend.executeMultipleOutputs = (op, attributes, operands, count) => {
    const outputs = multiple(op, attributes, operands, count);
    // tfjs-node leaves this op's type for the eager runtime to infer; a graph must state it.
    const omitted = op === 'ExpandDims' ? [dataTypeOf('T', operands[0])] : [];
    add({ op, attributes: [...attributes, ...omitted], inputs: operands.map(nameOf) }, outputs);
    return outputs;
  };

  try {
    const placeholders = inputs.map((input) => addSource('Placeholder', input));
    return { nodes, inputs: placeholders, outputs: tf.tidy(() => run(inputs).map(nameOf)) };
  } finally {
    Object.assign(backend, { executeSingleOutput: single, executeMultipleOutputs: multiple });
  }
}
