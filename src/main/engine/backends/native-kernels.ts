import * as tf from '@tensorflow/tfjs-core';
import { ATTRIBUTE, type Attribute, nativeBackend, typeAttribute } from './binding.ts';
import { type FusedOp, NORMALISATION_EPSILON } from './fused-ops.ts';

const FLOAT = [typeAttribute('T')];
const BATCH_NORM: Attribute[] = [
  ...FLOAT,
  typeAttribute('U'),
  { name: 'epsilon', type: ATTRIBUTE.float, value: NORMALISATION_EPSILON },
  { name: 'is_training', type: ATTRIBUTE.bool, value: true },
];

function execute(op: string, attributes: Attribute[], inputs: tf.Tensor[], outputs = 1): tf.Tensor[] {
  return nativeBackend().executeMultipleOutputs(op, attributes, inputs, outputs);
}

interface NativeKernel extends Omit<tf.GradConfig, 'kernelName'> {
  forward: (inputs: tf.NamedTensorMap) => tf.Tensor | tf.Tensor[];
}

const KERNELS: Record<FusedOp, NativeKernel> = {
  BatchNormalise: {
    forward: ({ x, scale, offset }) =>
      tf.tidy(() =>
        execute('FusedBatchNormV3', BATCH_NORM, [x, scale, offset, tf.zeros([0]), tf.zeros([0])], 6),
      ),
    inputsToSave: ['x', 'scale'],
    outputsToSave: [false, false, false, true, true, true],
    gradFunc(dys, saved) {
      const [x, scale, offset] = execute('FusedBatchNormGradV3', BATCH_NORM, [[dys].flat()[0], ...saved], 5);
      return { x: () => x, scale: () => scale, offset: () => offset };
    },
  },
  Rectify: {
    forward: ({ x }) => execute('Relu', FLOAT, [x])[0],
    outputsToSave: [true],
    // Unlike ReluGrad, these two ops are vectorised in bfloat16.
    gradFunc: (dy, [y]) => ({ x: () => tf.mul(dy as tf.Tensor, tf.sign(y)) }),
  },
  AddBias: {
    forward: ({ x, bias }) => execute('BiasAdd', FLOAT, [x, bias])[0],
    gradFunc: (dy) => ({
      x: () => tf.clone(dy as tf.Tensor),
      bias: () => execute('BiasAddGrad', FLOAT, [dy as tf.Tensor])[0],
    }),
  },
};

export function registerNativeKernels(): void {
  for (const [kernelName, { forward, ...gradient }] of Object.entries(KERNELS)) {
    const kernelFunc: tf.KernelFunc = ({ inputs }) => forward(inputs as tf.NamedTensorMap);
    tf.registerKernel({ kernelName, backendName: 'tensorflow', kernelFunc });
    tf.registerGradient({ kernelName, ...gradient });
  }
}
