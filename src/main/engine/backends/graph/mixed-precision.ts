import { existsSync, readFileSync } from 'node:fs';
import { type Attribute, typeAttribute } from '../binding.ts';
import type { Graph, GraphNode } from './record.ts';

/** Elsewhere oneDNN emulates bfloat16, which is slower than float32. */
export function cpuHasBfloat16(): boolean {
  return existsSync('/proc/cpuinfo') && /\b(avx512|amx)_bf16\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));
}

/** Ops that gain from bfloat16, with the inputs that take it. Their first output has it too. */
const CONVOLUTIONS: Record<string, number[]> = {
  Conv2D: [0, 1],
  Conv2DBackpropInput: [1, 2],
  Conv2DBackpropFilter: [0, 2],
};

/** Ops that stay in bfloat16 when a feature map reaches them in it. */
const FOLLOWERS: Record<string, number[]> = {
  FusedBatchNormV3: [0],
  FusedBatchNormGradV3: [0, 1],
  Relu: [0],
  Sign: [0],
  Mul: [0, 1],
  MaxPool: [0],
  MaxPoolGrad: [0, 1, 2],
  Add: [0, 1],
};

/** Few channels mean an image or logits, whose precision matters more than their cost. */
const FEWEST_CHANNELS = 8;

function halvedInputs(node: GraphNode, isHalf: (output: string) => boolean): number[] {
  if (node.op in CONVOLUTIONS) return node.shape[3] >= FEWEST_CHANNELS ? CONVOLUTIONS[node.op] : [];
  const operands = FOLLOWERS[node.op] ?? [];
  return operands.some((index) => isHalf(node.inputs[index])) ? operands : [];
}

/** Runs convolutions and the layers between them in bfloat16. Weights, statistics, losses and updates stay float32. */
export function withMixedPrecision(graph: Graph): Graph {
  const nodes = new Map<string, GraphNode>();
  const halves = new Set<string>();

  function inPrecision(output: string, half: boolean): string {
    if (halves.has(output) === half) return output;
    const name = `${output.replace(':', '_')}_cast`;
    const [from, to] = half ? (['float32', 'bfloat16'] as const) : (['bfloat16', 'float32'] as const);
    const attributes = [typeAttribute('SrcT', from), typeAttribute('DstT', to)];
    nodes.set(name, { name, op: 'Cast', inputs: [output], attributes, shape: [] });
    return `${name}:0`;
  }

  for (const node of graph.nodes) {
    const halved = halvedInputs(node, (output) => halves.has(output));
    const inputs = node.inputs.map((output, index) => inPrecision(output, halved.includes(index)));
    const retype = (each: Attribute): Attribute =>
      each.name === 'T' ? typeAttribute('T', 'bfloat16') : each;
    const attributes = halved.length > 0 ? node.attributes.map(retype) : node.attributes;
    nodes.set(node.name, { ...node, inputs, attributes });
    if (halved.length > 0) halves.add(`${node.name}:0`);
  }
  const outputs = graph.outputs.map((output) => inPrecision(output, false));
  return { nodes: [...nodes.values()], inputs: graph.inputs, outputs };
}
